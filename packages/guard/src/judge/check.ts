import type { GuardAction } from '@writ/runtime';
import type { Options } from '../model/options.ts';
import { judgeCall } from './call.ts';
import { contextOf } from './context.ts';
import { shownAction } from './finding.ts';

export interface Check {
  readonly decision: GuardAction['decision'];
  /** Work would be saved before it ran. */
  readonly saves: boolean;
  readonly actions: readonly GuardAction[];
}

/** What the guard would decide on a line, before any approval. It saves and records nothing. */
export async function check(options: Options, { line }: { readonly line: string }): Promise<Check> {
  const context = await contextOf(options);
  const { decision, findings, work } = await judgeCall(context, { line }, options.cwd);
  // A wrapper's row says nothing, unless a rule matched it.
  const shown = findings.filter(({ decision, found }) => decision !== 'pass' || found?.command.kind !== 'wrapper');
  return { decision, saves: work.length > 0, actions: context.mask(shown.map(shownAction)) };
}
