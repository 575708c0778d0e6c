// `npm run bench [name…]` runs the files in benchmarks/, or the named ones, and prints a table for each.
import { readdirSync } from 'node:fs';
import { availableParallelism, cpus, loadavg } from 'node:os';
import { join } from 'node:path';
import type { Benchmark, Row } from './frame/benchmark.ts';

const folder = join(import.meta.dirname, 'benchmarks');
const known = readdirSync(folder).flatMap((file) => (file.endsWith('.ts') ? file.slice(0, -'.ts'.length) : []));
const asked = process.argv.slice(2).filter((word) => word !== '--');
const unknown = asked.find((name) => !known.includes(name));
if (unknown) {
  console.error(`error: there is no benchmark "${unknown}". There are: ${known.join(', ')}`);
  process.exit(2);
}

const machine = `${availableParallelism()} cores of ${cpus()[0]?.model}, load ${loadavg()[0]?.toFixed(1)}`;
console.log(`Node ${process.versions.node} on ${process.platform} ${process.arch}, ${machine}`);

for (const name of asked.length > 0 ? asked : known) {
  const { default: benchmark }: { default: Benchmark } = await import(`./benchmarks/${name}.ts`);
  console.log(`\n## ${name}\n\n| Work | Writ | Against | Ratio | Target |\n|---|---|---|---|---|`);
  for await (const row of benchmark()) console.log(`| ${cells(row).join(' | ')} |`);
}

function cells({ name, value, unit, against, beside, atMost }: Row): string[] {
  const figure = (number: number) =>
    Number(number.toPrecision(3)).toLocaleString('en-US', { maximumFractionDigits: 6 });
  const judged = against ? value / against.value : value;
  const missed = atMost !== undefined && !(judged <= atMost);
  if (missed) process.exitCode = 1;
  const other = against ?? beside;
  return [
    name,
    `${figure(value)} ${unit}`,
    other ? `${other.name}: ${figure(other.value)} ${unit}` : '',
    other ? `${figure(value / other.value)}×` : '',
    atMost === undefined ? '' : `${figure(atMost)}${against ? '×' : ` ${unit}`}, ${missed ? 'MISSED' : 'met'}`,
  ];
}
