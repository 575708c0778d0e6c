import type { RunSummary } from '@writ/engine-api';
import { type ErrorData, shellWord, WritError } from '@writ/kernel';
import { type RunView, readShown, runView, type Started } from '@writ/runtime';
import { refusal, success } from '../api/envelope.ts';
import type { Envelope } from '../api/replies.ts';
import { type Assembly, projectOf } from '../assembly/assembly.ts';
import { latestRun } from './latest.ts';
import { movedProjectHint } from './moved.ts';
import { afterCleanUp } from './saved.ts';

/** A run by its id, a unique prefix of it, or `last`: this project's latest. */
export async function findRun(assembly: Assembly, ref: string): Promise<RunSummary> {
  const store = await assembly.store();
  const byPrefix = () => (ref ? store.runs({ idPrefix: ref, limit: 2 }) : []);
  const [run, rival] = ref === 'last' ? [await latestRun(store, projectOf(assembly))] : await byPrefix();
  if (run && !rival) return run;
  const message = rival
    ? `several runs start with "${ref}"`
    : ref === 'last'
      ? 'this project has no run yet'
      : `there is no run "${ref}"`;
  const ofGuard = ref.startsWith('g-')
    ? "That is the id of one of the guard's entries. See: writ guard log"
    : undefined;
  const hint = ref === 'last' ? await movedProjectHint(store) : ofGuard;
  throw new WritError('invalid', message, { hint: hint ?? 'See: writ runs' });
}

export async function viewRun(
  assembly: Assembly,
  ref: string,
  cursor?: string,
  shown?: Started['shown'],
): Promise<RunView> {
  const listed = await findRun(assembly, ref);
  const state = shown?.() ?? (await readShown(await assembly.store(), listed.id));
  // All that the plugins add to a view is the transport of a step that has not begun.
  const { providers } = await assembly.project().then(({ parts }) => parts, assembly.ownParts);
  const view = runView(state, listed, providers, cursor);
  return view.branches
    ? { ...view, branches: await afterCleanUp(await assembly.store(), listed, view.branches) }
    : view;
}

/** The reply of a call that has moved a run: it is ok only if the run has succeeded or is going on. */
export function outcomeOf(view: RunView): Envelope<RunView> {
  const error = errorOf(view);
  return error ? refusal(error, view) : success(view);
}

function errorOf({ id, status, error, waiting, ahead, answers }: RunView): ErrorData | undefined {
  switch (status) {
    case 'running':
    case 'succeeded':
      return undefined;
    case 'failed': {
      const bare = answers?.findLast(({ lacksOutput }) => lacksOutput);
      if (!error || !bare) return error ?? { code: 'failed', message: 'the run failed' };
      const remedy = `If it needs the output that step ${bare.step} was settled without: writ resolve ${id} ${shellWord(bare.step)} --done --output JSON`;
      return { ...error, hint: [error.hint, remedy].filter(Boolean).join(' ') };
    }
    case 'cancelled':
      return { code: 'cancelled', message: error?.message ?? 'the run was cancelled' };
    case 'interrupted':
      return {
        code: 'interrupted',
        message: 'the run was interrupted',
        hint: `Go on with: writ resume ${id}`,
        retryable: true,
      };
    case 'waiting': {
      const first = waiting.find(({ reason }) => reason !== 'timer' && reason !== 'lock') ?? waiting[0];
      const step = shellWord(first?.step ?? '');
      const isOnly = waiting.filter(({ reason }) => reason === first?.reason).length === 1;
      const asksAgain = ahead?.writes.some(({ verdict, covered }) => verdict === 'ask' && covered);
      const hints: Record<string, string> = {
        approval: `${first?.approvers?.some(({ from, selfApprove }) => from || !selfApprove) ? 'An approver' : 'A person'} can answer with: writ approve ${asksAgain ? `${id} --plan` : isOnly ? id : `${id} ${step}`}`,
        host: `Answer with: writ respond ${id} ${step} --text TEXT`,
        question: `A person can answer with: writ respond ${id} ${step} --text TEXT`,
        budget: 'Only a person can raise it.',
        in_doubt: `Find out what happened. If it took effect, say so, adding --output if its result is read: writ resolve ${id} ${step} --done`,
      };
      const hint = hints[first?.reason ?? ''] ?? `If no process is sitting it out, go on with: writ resume ${id}`;
      return { code: 'waiting', message: first?.message ?? 'the run is waiting', hint, step: first?.step };
    }
  }
}

/** Whether `step`, a path or an id, names the step at this path or one that holds it. */
export function names(step: string, path: string): boolean {
  const segments = path.split('/');
  return (
    path === step ||
    ['/', '['].some((mark) => path.startsWith(step + mark)) ||
    segments.some((segment) => segment.replace(/[[@].*/, '') === step && !/^\d/.test(step))
  );
}
