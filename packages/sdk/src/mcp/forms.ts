import type { LogPage, RunView } from '@writ/runtime';
import type { Envelope } from '../api/replies.ts';
import { selector } from '../runs/select.ts';
import { bounded, boundedRun } from './bounded.ts';
import { pruned, shortLog, shortRun } from './short.ts';

/** How a tool's reply is sent: whole as structured content, and short as text. */
export type Form = (
  reply: Envelope<unknown>,
  input: { readonly select?: string; readonly cursor?: string },
) => { readonly data: Envelope<unknown>; readonly text?: string };

/** For a reply that is a page already. */
export const asPage: Form = (data) => ({ data });

export const asBounded: Form = (reply) => ({ data: bounded(reply) });

export const shortened =
  <Data>(short: (data: Data) => object): Form =>
  (reply) => ({ data: bounded(reply), text: JSON.stringify(bounded(shortOf(reply, short))) });

export const asLog: Form = (data) => ({ data, text: JSON.stringify(shortOf<LogPage>(data, shortLog)) });

export const asRun: Form = (given, input) => {
  // A refusal has no run, and neither has the dry run of an undo.
  if (!Object(given.data).status) return asBounded(given, input);
  const whole = given as Envelope<RunView>;
  const reply = input.select === undefined ? whole : selector(input.select).run(whole);
  const short = shortOf<RunView>(reply, (view) => shortRun(view, input.cursor));
  const text = JSON.stringify(bounded(short, 'Take a part with select, or read it all with output.'));
  return { data: boundedRun(reply, input.cursor), text };
};

/** It is still an envelope, for a client that parses the text. */
function shortOf<Data>(reply: Envelope<unknown>, short: (data: Data) => object): Envelope<unknown> {
  const { data, error } = reply;
  // `show` succeeds even for a run that has failed, whose error is then in its data.
  const own = !error && pruned({ error: Object(data).error });
  return { ...reply, data: data && { ...short(data as Data), ...own } };
}
