import { lineTest } from '@writ/engine-api/internal';
import { WritError } from '@writ/kernel';
import { isoTime, type LogPage, readEvents, readShown, shownPath } from '@writ/runtime';
import { numberedPath } from '@writ/runtime/internal';
import type { RequestOf } from '../api/requests.ts';
import type { Assembly } from '../assembly/assembly.ts';
import { findRun, names } from './lookup.ts';

const PAGE_BYTES = 64 * 1024;
/** Even at three bytes each, they fit a page. */
const LONGEST_LINE = 16 * 1024;

type Entry = LogPage['lines'][number];

export async function logPage(assembly: Assembly, request: RequestOf<'logs'>): Promise<LogPage> {
  const { run, cursor = '0', tail, grep } = request;
  const { id, status } = await findRun(assembly, run);
  const store = await assembly.store();
  if (!/^\d{1,15}$/.test(cursor)) throw new WritError('invalid', `"${cursor}" is not a cursor`);
  const step = request.step?.includes('[') ? numberedPath(await readShown(store, id), request.step) : request.step;
  if (step !== undefined && cursor === '0' && status !== 'running') {
    const { nodes } = await readShown(store, id);
    if (!nodes.keys().some((path) => names(step, shownPath(path)))) {
      throw new WritError('invalid', `no step "${step}" has started in run ${id}`, { hint: `See: writ show ${id}` });
    }
  }
  let seen = cursor;
  async function* entries(): AsyncGenerator<Entry> {
    for await (const event of readEvents(store, id, Number(cursor))) {
      if (event.type === 'step.log' && (step === undefined || names(step, shownPath(event.step))))
        yield { step: shownPath(event.step), stream: event.stream, text: event.text, at: isoTime(event.at) };
      seen = String(event.seq);
    }
  }
  const isFiltered = tail !== undefined || grep !== undefined;
  const { isFull, ...page } = await (isFiltered ? lastLines(entries(), request) : firstPage(entries()));
  return { run: id, ...page, cursor: isFull || status === 'running' ? seen : undefined };
}

type Page = Pick<LogPage, 'lines' | 'omitted'> & { readonly isFull?: true };

const sizeOf = (entry: Entry) => Buffer.byteLength(JSON.stringify(entry));

async function firstPage(entries: AsyncIterable<Entry>): Promise<Page> {
  const lines: Entry[] = [];
  let bytes = 0;
  for await (const entry of entries) {
    bytes += sizeOf(entry);
    if (bytes > PAGE_BYTES && lines.length > 0) return { lines, isFull: true };
    lines.push(entry);
  }
  return { lines };
}

/** The wanted lines of the whole log. Where they are more than a page, it holds the last of them. */
async function lastLines(entries: AsyncIterable<Entry>, { tail = Infinity, grep }: RequestOf<'logs'>): Promise<Page> {
  const matches = await lineTest(grep);
  const lines: Entry[] = [];
  let [bytes, matched] = [0, 0];
  for await (const line of wholeLines(entries)) {
    if (!matches(line.text)) continue;
    const text = line.text.length > LONGEST_LINE ? `…${line.text.slice(-LONGEST_LINE).toWellFormed()}` : line.text;
    matched++;
    lines.push({ ...line, text });
    bytes += sizeOf({ ...line, text });
    while (lines.length > tail || (bytes > PAGE_BYTES && lines.length > 1)) bytes -= sizeOf(lines.shift() as Entry);
  }
  return { lines, omitted: Math.min(matched, tail) - lines.length || undefined };
}

/** The journal holds output in the pieces in which it came, which may end within a line. */
async function* wholeLines(entries: AsyncIterable<Entry>): AsyncGenerator<Entry> {
  const unfinished = new Map<string, Entry>();
  for await (const entry of entries) {
    const key = `${entry.stream} ${entry.step}`;
    for (const piece of entry.text.match(/[^\n]*\n|[^\n]+/g) ?? []) {
      const line = { ...entry, text: (unfinished.get(key)?.text ?? '') + piece };
      unfinished.delete(key);
      if (piece.endsWith('\n')) yield line;
      else unfinished.set(key, line);
    }
  }
  yield* unfinished.values();
}
