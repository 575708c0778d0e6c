import { isObject } from '@writ/kernel';
import { shownPath } from '../model/state/paths.ts';
import type { Node } from '../model/state/state.ts';
import type { StepNotes } from '../model/stored/notes.ts';
import type { Verdict } from '../workers/gates/verdict.ts';

export type GateFact = { readonly step: string } & Omit<Verdict, 'log' | 'message'>;

const workOf = ({ item }: Node) => (item.kind === 'primitive' ? item.work.type : undefined);

/** Whether its output holds verdicts that Writ reached. Any other step's could only look like them. */
export const givesVerdicts = (node: Node): boolean => workOf(node) === 'gate' || workOf(node) === 'land';

/** Every verdict of a step, also those on an agent's earlier attempts. */
export function gatesOf(node: Node): GateFact[] {
  return verdictsOf(node).map(({ gate, verdict, reason, severity, surface, lane, commit, tree }) => ({
    ...{ step: shownPath(node.path), gate, verdict, reason, severity, surface, lane, commit, tree },
  }));
}

function verdictsOf(node: Node): readonly Verdict[] {
  const { output, notes = [] } = node;
  if (givesVerdicts(node)) return isObject(output) ? ((output.verdicts ?? [output]) as Verdict[]) : [];
  const attempts = [...notes].filter(([name]) => name.startsWith('attempt '));
  return attempts.flatMap(([, attempt]) => (attempt as StepNotes['attempt 1']).verdicts as Verdict[]);
}
