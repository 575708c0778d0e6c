import { join } from 'node:path';
import { median, type Row } from '../frame/benchmark.ts';
import { langGraphSide } from '../frame/langgraph.ts';
import { project } from '../frame/project.ts';

const SIDES = join(import.meta.dirname, '../sides');
const ROUNDS = 5;
const WORKS = [
  { shape: 'chain', name: '1,000 distinct `set` steps', targets: { steps: 1 / 20, whole: 1 / 20 } },
  { shape: 'fan', name: 'a 1,000-wide fan-out', targets: { steps: 1 / 5, whole: 1 / 5 } },
];
const SPANS = [
  ['steps', 'from the start of the run'],
  ['whole', 'from the definition'],
] as const;

/**
 * In a new process that has loaded its code and made one run of ten steps. Writ's definition is YAML, which it parses
 * and checks. LangGraph's is code, which builds a graph and compiles it.
 *
 * Equal durability: both commit a step's result to SQLite before a step that follows it starts, in a write-ahead log
 * with `synchronous = NORMAL`, which survives a kill and not a power cut. LangGraph does so with `durability: 'sync'`.
 * In a fan-out it commits each result apart, and Writ commits together those that are ready together. Writ also
 * hashes each event, and syncs the end of the run to disk.
 */
export default async function* (): AsyncIterable<Row> {
  const peer = langGraphSide('steps.mjs');
  for (const { shape, name, targets } of WORKS) {
    const time = (script: string): typeof targets => {
      using sample = project();
      return JSON.parse(sample.node(script, shape, '1000'));
    };
    const rounds = Array.from({ length: ROUNDS }, () => ({ ours: time(join(SIDES, 'writ.ts')), theirs: time(peer) }));
    for (const [span, words] of SPANS) {
      const middle = (side: 'ours' | 'theirs') => median(rounds.map((round) => round[side][span]));
      const against = { name: 'LangGraph with SQLite', value: middle('theirs') };
      yield { name: `${name}, ${words}`, unit: 'ms', value: middle('ours'), against, atMost: targets[span] };
    }
  }
}
