import { type Json, WritError } from '@writ/kernel';
import { answer } from '../api/envelope.ts';
import type { Envelope } from '../api/replies.ts';
import type { Writ } from '../api/writ.ts';
import { selector } from '../runs/select.ts';

/** Even at three bytes each, or escaped, they fit one reply. */
const PAGE_CHARACTERS = 10_000;

type Request = { readonly run: string; readonly step?: string; readonly offset?: number; readonly select?: string };

/** A slice of an output's JSON text. `offset` is where the next one starts, if there is one. */
export function outputPage(writ: Writ, { offset = 0, select, ...request }: Request): Promise<Envelope<unknown>> {
  return answer(async () => {
    const output = await outputOf(writ, request);
    const whole = JSON.stringify(select === undefined ? output : selector(select).value(output));
    const last = offset + PAGE_CHARACTERS - 1;
    const end = last + ((whole.codePointAt(last) ?? 0) > 0xffff ? 2 : 1);
    return { text: whole.slice(offset, end), length: whole.length, offset: end < whole.length ? end : undefined };
  });
}

async function outputOf(writ: Writ, { run, step }: Request, cursor?: string): Promise<Json> {
  const view = dataOf(await writ.show({ run, cursor }));
  if (step === undefined) return view.outputs;
  const found = view.steps.find(({ path }) => path === step) ?? view.steps.find(({ id }) => id === step);
  const asked = view.waiting.find((wait) => wait.step === found?.path)?.envelope;
  if (asked) return asked;
  if (found?.outputRef) return dataOf(await writ.value({ run: view.id, hash: found.outputRef.hash })).value;
  if (found) return found.output;
  if (view.cursor) return outputOf(writ, { run: view.id, step }, view.cursor);
  throw new WritError('invalid', `run ${view.id} has no step "${step}"`, { hint: 'Give the path that show lists.' });
}

function dataOf<Data>(envelope: Envelope<Data>): Data {
  if (!envelope.ok) throw WritError.from(envelope.error);
  return envelope.data;
}
