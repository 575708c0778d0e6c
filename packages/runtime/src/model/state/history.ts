import type { Answer, Rewind, Timed, Wait } from '../events.ts';
import { stepName } from './names.ts';
import type { Node, PastAnswer, RunState } from './state.ts';

export function rememberAnswer({ history }: RunState, node: Node, answer: Timed<Answer>): void {
  // An answer from an approved plan comes before its step has had to wait.
  const wait = [node.wait, node.asked].find((each) => each?.digest === answer.digest);
  history.push({
    ...answer,
    path: node.path,
    stepName: stepName(node),
    reason: wait?.reason ?? 'approval',
    message: wait?.message,
    key: wait?.write?.key,
  });
}

export function rememberShown({ firstShown }: RunState, { digest, write }: Wait, at: number): void {
  if (digest && write?.changes && !firstShown.has(digest)) firstShown.set(digest, { changes: write.changes, at });
}

/** The writes that a person said took effect, and that nobody has given an output. */
export function lackingOutput({ history, written }: RunState): PastAnswer[] {
  const settled = history.filter(({ reason, kind }) => reason === 'in_doubt' && kind === 'done');
  const latest = new Map(settled.map((answer) => [answer.key, answer]));
  return [...latest.values()].filter(
    (answer) => answer.kind === 'done' && answer.output === undefined && written.get(answer.key ?? '') === null,
  );
}

export function supplyOutput(state: RunState, { by, supplied }: Rewind, at: number): void {
  const answer = supplied && lackingOutput(state).find(({ key }) => key === supplied.key);
  if (!answer) return;
  const { key, output } = supplied;
  state.history.push({ ...answer, kind: 'done', output, by, at });
  state.written.set(key, output);
  const write = state.writes.get(key);
  if (write) write.output = output;
}
