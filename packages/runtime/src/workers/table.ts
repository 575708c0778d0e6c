import type { Work } from '@writ/engine-api';
import type { Json } from '@writ/kernel';
import type { Rules } from '../compile/context.ts';
import type { OutputLookup } from '../compile/fields.ts';
import type { Step, Workers, WorkOf } from '../model/context.ts';
import { agentKind } from './agents/kind.ts';
import { approveKind } from './approve.ts';
import { gateKind, landKind } from './gates/kinds.ts';
import { showingLanded } from './gates/landed.ts';
import type { Kind } from './kind.ts';
import { operationKind } from './operation/kind.ts';
import { setKind } from './set.ts';
import { undoKind } from './undo/kind.ts';
import { waitKind } from './wait.ts';

/** Every kind of step. A new one is a folder or file beside these, and a row here. */
const KINDS: { readonly [Type in Work['type']]: Kind<WorkOf<Type>> } = {
  operation: { ...operationKind, work: showingLanded(operationKind.work) },
  set: setKind,
  wait: waitKind,
  approve: approveKind,
  gate: gateKind,
  land: landKind,
  agent: agentKind,
  undo: undoKind,
};

export const RULES: Rules = Object.assign({}, ...Object.values(KINDS).map(({ compile }) => compile));

export const kindOf = ({ type }: Work): Kind => KINDS[type];

export const outputOf: OutputLookup = async (work, compiler) => kindOf(work).output?.(work, compiler) ?? (() => ({}));

/** A worker for every kind. */
export function workersFrom(worker: (kind: Kind, work: Work, step: Step) => Json | Promise<Json>): Workers {
  const entries = Object.entries(KINDS).map(([type, kind]) => [type, worker.bind(undefined, kind)]);
  return Object.fromEntries(entries) as unknown as Workers;
}
