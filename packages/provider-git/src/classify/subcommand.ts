import type { Classified, Effect } from '@writ/engine-api';
import type { Grammar, Line } from './options.ts';

/** How to classify one subcommand. The operation's name defaults to the subcommand's own. */
export interface Subcommand extends Grammar {
  judge(line: Line, args: readonly string[]): Verdict | readonly Verdict[];
}

export type Verdict = Partial<Classified> & { readonly effect: Effect };

export const RUNS = 'an option that starts another program';
export const WRITES_FILE = 'an option that writes to any file';
export const DISCARDS = 'it discards uncommitted work';

export const read: Verdict = { effect: 'read' };
export const write: Verdict = { effect: 'write' };

export function destroy(detail: string): Verdict {
  return { effect: 'destroy', detail };
}

export function hasAny({ options }: Line, names: string): boolean {
  return names.split(' ').some((name) => options.has(name));
}

/** A subcommand with the same verdict whatever its operands. */
export function always(verdict: Verdict, dangers?: Grammar['dangers']): Subcommand {
  return { dangers, judge: () => verdict };
}
