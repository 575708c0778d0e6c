import type { Judged } from '../record/journal.ts';

const SHOWN = 5;

/** Tells the agent, and the person at its prompt, why a call did not pass and what to do. */
export function explain({ run: id, decision, actions }: Judged, prompts: boolean): string {
  const deciding = actions.filter((action) => action.decision === decision);
  const distinct = (texts: (string | undefined)[]) => [...new Set(texts.filter(Boolean))].slice(0, SHOWN);
  const reasons = distinct(deciding.map(({ reason }) => reason.slice(0, 1000))).join('; ');
  const instead = distinct(deciding.map((action) => action.instead));
  if (decision === 'deny') {
    const advice = 'Do not try another way to do the same. If it is needed, tell the user, who can do it themselves.';
    return [`Writ's guard refused this call: ${reasons}.`, ...instead, advice].join('\n');
  }
  const from = distinct(deciding.flatMap(({ approvers = [] }) => approvers.flatMap((each) => each.from ?? [])));
  const who = from.length > 0 ? from.join(', ') : 'the user';
  return [
    `Writ's guard holds this call for approval: ${reasons}.`,
    `${prompts ? 'If no prompt was shown, ask' : 'Ask'} ${who} to run this in their own terminal, then repeat the same call: writ approve ${id}`,
    ...instead,
  ].join('\n');
}
