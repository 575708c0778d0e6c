/** Distinct steps, each of which adds one to what the last has left. */
export function chain(size: number) {
  const steps = Array.from(
    { length: size - 1 },
    (_, index) => `  - {id: s${index}, set: {count: "\${vars.count + 1}"}}`,
  );
  return { text: ['steps:', '  - set: {count: 1}', ...steps, `outputs: {count: "\${vars.count}"}`].join('\n') };
}

/** One step for each item, up to 1,000 at once, with the results gathered in a list. */
export function fan(size: number) {
  const text = `inputs: {items: {type: list}}
steps:
  - id: each
    for: \${inputs.items}
    concurrency: 1000
    set: {double: "\${item * 2}"}
outputs: {count: "\${size(steps.each.output)}"}`;
  return { text, inputs: { items: Array.from({ length: size }, (_, index) => index) } };
}
