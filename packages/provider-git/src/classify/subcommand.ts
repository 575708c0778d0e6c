import type { Classified, Effect } from '@writ/engine-api';
import type { Grammar, Line } from './options.ts';
import type { Repository } from './repository.ts';

/** How to classify one subcommand. The operation's name defaults to the subcommand's own. */
export interface Subcommand extends Grammar {
  /** Its words leave something to the repository. */
  readonly needsRepository?: boolean;
  judge(line: Line, args: readonly string[], repository?: Repository): Verdict | readonly Verdict[];
}

export type Verdict = Partial<Classified> & { readonly effect: Effect };

export const RUNS = 'an option that starts another program';
export const HELPER = 'an address that starts a remote helper';
export const WRITES_FILE = 'an option that writes to any file';
export const DISCARDS = 'it discards uncommitted work';

export const read: Verdict = { effect: 'read' };
export const write: Verdict = { effect: 'write' };

export function destroy(detail: string): Verdict {
  return { effect: 'destroy', detail };
}

/** Writ cannot tell what it does. */
export function unclear(detail: string): Verdict {
  return { ...destroy(detail), unclear: true };
}

export function hasAny({ options }: Line, names: string): boolean {
  return names.split(' ').some((name) => options.has(name));
}

/** A subcommand with the same verdict whatever its operands. */
export function always(verdict: Verdict, dangers?: Grammar['dangers']): Subcommand {
  return { dangers, judge: () => verdict };
}
