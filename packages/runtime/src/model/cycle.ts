/** Peels off every step whose needs can be met. Whatever is left leads into a cycle. */
export function findCycle<Each extends { key: string; needs?: readonly string[] | undefined }>(
  children: readonly Each[],
): Each[] | undefined {
  const left = new Map(children.map((child) => [child.key, child]));
  const dependents = Map.groupBy(
    children.flatMap((child) => (child.needs ?? []).map((key) => ({ key, child }))),
    ({ key }) => key,
  );
  const queue = [...children];
  for (const child of queue) {
    if (child.needs?.some((key) => left.has(key)) || !left.delete(child.key)) continue;
    for (const dependent of dependents.get(child.key) ?? []) queue.push(dependent.child);
  }
  const trail: Each[] = [];
  for (let [at] = left.values(); at; at = left.get(at.needs?.find((key) => left.has(key)) ?? '')) {
    if (trail.includes(at)) return [...trail.slice(trail.indexOf(at)), at];
    trail.push(at);
  }
  return undefined;
}
