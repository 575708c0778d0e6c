import type { OperationWork } from '@writ/engine-api';
import { TRANSPORTS } from '@writ/engine-api/internal';
import type { Json } from '@writ/kernel';
import type { Step } from '../../model/context.ts';
import { shownPath } from '../../model/state/paths.ts';
import type { WorkLine } from '../../model/stored/notes.ts';
import { act, actionOf } from '../../operations/act.ts';
import { type OperationRequest, resolveOperation } from '../../operations/resolve.ts';
import { noteDraft } from '../../placement/drafts.ts';
import { withHistory } from '../../placement/history.ts';
import { checkout, readDir } from '../../placement/place.ts';
import { mirrorWork, workIn } from '../../placement/work.ts';
import { findOperation, nameOf, operationOf } from '../../registry/operations.ts';
import { requestOf } from './params.ts';

export async function operate(work: OperationWork, step: Step): Promise<Json> {
  const request = requestOf(work, await operationOf(step.run, work), step);
  const { transport, effect, program } = request.operation;
  if (!TRANSPORTS[transport].local) return act(step, { ...request, place: checkout(step.run) });

  const line = lineOf(step, request);
  return workIn(step, { writes: effect !== 'read', unprepared: program !== undefined, line }, async (place) => {
    const around = withHistory(step, place, request.params);
    const output = await act(step, { ...request, place, around, keep: () => mirrorWork(step, place, line) });
    noteDraft(step, place, nameOf(request), output);
    return output;
  });
}

/** What the step does, for the message of a commit that holds its work. */
function lineOf({ node }: Step, request: Omit<OperationRequest, 'place'>): WorkLine {
  const { commandLine, positionals = [] } = request.operation;
  const value = request.params[commandLine?.words ?? positionals[0] ?? ''] ?? [];
  const words = [value].flat().map((word) => (typeof word === 'string' ? word : JSON.stringify(word)));
  if (!commandLine) return { kind: 'other', text: [nameOf(request), ...words].join(' ') };
  const isScript = words[1] === '-c' && /^(ba|da|z)?sh$/.test(words[0] ?? '');
  return isScript
    ? { kind: 'other', text: `script ${shownPath(node.path)}` }
    : { kind: 'command', text: words.join(' ') };
}

/** For a step that is cancelled: the writes that an earlier owner left open are probed, and never repeated. */
export async function probeOpenWrites(step: Step): Promise<void> {
  const { run, node } = step;
  for (const { step: path, operation, key, params } of run.state.unsettled.values()) {
    if (path !== node.path) continue;
    const [provider = '', ...words] = operation.split(' ');
    try {
      const found = await findOperation(run.parts.providers, provider, [words.join(' ')]);
      const request = { ...found, params, name: key.slice(node.key.length + 1), place: await readDir(step) };
      await run.govern({ ...actionOf(await resolveOperation(step, request)), onlyRecover: true });
    } catch {
      // The write stays among the run's unknown outcomes.
    }
  }
}
