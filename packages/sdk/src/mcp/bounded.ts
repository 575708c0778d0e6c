import { isObject } from '@writ/kernel';
import type { RunView } from '@writ/runtime';
import type { Envelope } from '../api/replies.ts';

/** About 10,000 tokens. */
const REPLY_BYTES = 32 * 1024;

/** Tried in turn: how many characters of a text, entries of a list or map, and levels of nesting are kept. */
const CUTS = [
  { characters: 8000, entries: 100, levels: 32 },
  { characters: 2000, entries: 50, levels: 16 },
  { characters: 500, entries: 25, levels: 8 },
  { characters: 200, entries: 20, levels: 5 },
  { characters: 200, entries: 20, levels: 4 },
  { characters: 100, entries: 20, levels: 3 },
  { characters: 100, entries: 20, levels: 2 },
];

/** The fields that may hold a log, which says what went wrong at its end. A selected text is in `outputs` or `value`. */
const LOGS = ['log', 'stdout', 'stderr', 'text', 'outputs', 'value'];

type Cut = (typeof CUTS)[number];

/** A reply that fits a model's context. One that had to be cut says so in `truncated`. */
export function bounded<Data>(envelope: Envelope<Data>, rest = 'Ask for less.'): Envelope<Data> {
  let reply = envelope;
  for (const cut of CUTS) {
    if (Buffer.byteLength(JSON.stringify(reply)) <= REPLY_BYTES) break;
    const truncated = `Texts are cut to ${cut.characters} characters, a log in its middle, and lists to ${cut.entries} entries. ${rest}`;
    reply = Object.assign(shortened(envelope, cut, 0) as Envelope<Data>, { truncated });
  }
  return reply;
}

/** The same for a run, whose cursor then leads to the first step that was left out. */
export function boundedRun(envelope: Envelope<RunView>, from = '0'): Envelope<RunView> {
  const reply = bounded(envelope, 'Read a whole value with output, and further steps with show and data.cursor.');
  const kept = reply.data?.steps?.length;
  if (!reply.data || kept === undefined || kept === envelope.data?.steps.length) return reply;
  return { ...reply, data: { ...reply.data, cursor: String(Number(from) + kept) } };
}

function shortened(value: unknown, cut: Cut, level: number, key = ''): unknown {
  if (typeof value === 'string') return value.length > cut.characters ? cutText(value, cut, LOGS.includes(key)) : value;
  if (typeof value !== 'object' || value === null) return value;
  if (level >= cut.levels) return null;
  const below = (each: unknown) => shortened(each, cut, level + 1);
  if (!isObject(value)) return (value as unknown[]).slice(0, cut.entries).map(below);
  const entries = Object.entries(value).slice(0, cut.entries);
  return Object.fromEntries(entries.map(([key, each]) => [below(key), shortened(each, cut, level + 1, key)]));
}

function cutText(text: string, { characters }: Cut, isLog: boolean): string {
  const start = isLog ? characters / 10 : characters;
  return `${text.slice(0, start)}…${text.slice(text.length - (characters - start))}`.toWellFormed();
}
