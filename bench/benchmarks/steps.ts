import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { median, type Row } from '../frame/benchmark.ts';
import { npmPeer } from '../frame/peers.ts';
import { project } from '../frame/project.ts';

const SIDES = join(import.meta.dirname, '../sides');
const LANGGRAPH = [
  '@langchain/langgraph@1.7.5',
  '@langchain/langgraph-checkpoint-sqlite@1.0.4',
  '@langchain/core@1.5.1',
];
const ROUNDS = 3;
const WORKS = [
  { shape: 'chain', name: '1,000 distinct `set` steps', atMost: 1 / 20 },
  { shape: 'fan', name: 'a 1,000-wide fan-out', atMost: 1 / 5 },
];

/**
 * From definition to result, in a new process that has loaded its code and made one run of ten steps.
 *
 * Equal durability: both commit a step's result to SQLite before a step that follows it starts, in a write-ahead log
 * with `synchronous = NORMAL`, which survives a kill and not a power cut. LangGraph does so with `durability: 'sync'`.
 * In a fan-out it commits each result apart, and Writ commits together those that are ready together. Writ also
 * hashes each event, and syncs the end of the run to disk.
 */
export default async function* (): AsyncIterable<Row> {
  const peer = join(npmPeer(...LANGGRAPH), 'langgraph.mjs');
  copyFileSync(join(SIDES, 'langgraph.mjs'), peer);
  for (const { shape, ...row } of WORKS) {
    const time = (script: string) => {
      using sample = project();
      return Number(sample.node(script, shape, '1000'));
    };
    const rounds = Array.from({ length: ROUNDS }, () => ({ ours: time(join(SIDES, 'writ.ts')), theirs: time(peer) }));
    const against = { name: 'LangGraph with SQLite', value: median(rounds.map(({ theirs }) => theirs)) };
    yield { ...row, unit: 'ms', value: median(rounds.map(({ ours }) => ours)), against };
  }
}
