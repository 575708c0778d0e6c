import { didYouMean } from '@writ/kernel';
import type { Known } from '../expression/check.ts';
import type { NamePath } from '../expression/reads.ts';
import type { Kind } from '../expression/values.ts';
import type { Input, Inputs } from '../inputs/model.ts';
import { suggestInput } from '../inputs/resolve.ts';
import type { Span } from '../source/source.ts';

/** What an expression can read at one place in a file. */
export interface Scope {
  readonly inputs: Inputs;
  readonly names: readonly string[];
  /** The ids of the file's own level, then of each `for` around this place. They fill as the file is read. */
  readonly ids: readonly Set<string>[];
  /** Every id in the file, visible or not. */
  readonly declared: Map<string, Span>;
}

export const withNames = (scope: Scope, ...names: string[]): Scope => ({ ...scope, names: [...scope.names, ...names] });

export interface Finding {
  readonly message: string;
  readonly hint?: string | undefined;
}

/** Names that exist only in some places. */
const ONLY = new Map(
  Object.entries({
    item: 'in a step with `for`, and in its children',
    index: 'in a step with `for`, and in its children',
    output: 'in `expect` and `until`',
    error: 'in the steps of `onFailure` and `finally`',
    previous: 'under a strategy that has rounds, such as loop',
    secrets: 'in `env` and `with`, and never in steps that an agent proposes',
  }),
);

export const RESERVED_NAMES = ['inputs', 'steps', 'vars', 'run', ...ONLY.keys()].filter((name) => name !== 'item');

const STATUSES = ['pending', 'running', 'waiting', 'succeeded', 'failed', 'skipped', 'cancelled'];
const STEP_FIELDS = ['status', 'output', 'error', 'items'];
const RUN_FIELDS = ['id', 'branch', 'startedAt', 'by'];

/** Why a name cannot be read here, if it cannot. */
export function checkName([root = '', member, field]: NamePath, scope: Scope): Finding | undefined {
  if (!scope.names.includes(root)) return unknownRoot(root, scope);
  if (member === undefined) return undefined;
  if (root === 'inputs' && !Object.hasOwn(scope.inputs, member)) {
    const hint = hyphenHint(root, member, Object.keys(scope.inputs)) ?? suggestInput(member, scope.inputs);
    return { message: `unknown input "${member}"`, hint };
  }
  if (root === 'run') return checkField('run', member, RUN_FIELDS);
  if (root !== 'steps' && root !== 'previous') return undefined;
  return (
    checkId(member, scope) ?? (field === undefined ? undefined : checkField(`${root}.${member}`, field, STEP_FIELDS))
  );
}

export function checkId(id: string, scope: Scope): Finding | undefined {
  if (scope.ids.some((level) => level.has(id))) return undefined;
  if (scope.declared.has(id)) {
    const hint = 'Read the `output` or `items` of the step that has the `for`.';
    return { message: `the step "${id}" is inside a \`for\`, and is visible only there`, hint };
  }
  const visible = scope.ids.flatMap((level) => [...level]);
  return { message: `no step has the id "${id}"`, hint: hyphenHint('steps', id, visible) ?? didYouMean(id, visible) };
}

function unknownRoot(root: string, scope: Scope): Finding {
  const only = ONLY.get(root);
  if (only) return { message: `"${root}" cannot be read here`, hint: `It is available only ${only}.` };
  const message = `unknown name "${root}"`;
  if (Object.hasOwn(scope.inputs, root)) return { message, hint: `Did you mean "inputs.${root}"?` };
  if (scope.declared.has(root)) return { message, hint: `Did you mean "steps.${root}"?` };
  const general = `The names here are ${scope.names.join(', ')}. Quote text, and write $\${ for a literal \${.`;
  return { message, hint: didYouMean(root, scope.names) ?? general };
}

function checkField(owner: string, field: string, fields: readonly string[]): Finding | undefined {
  if (fields.includes(field)) return undefined;
  return {
    message: `${owner} has no field "${field}"`,
    hint: didYouMean(field, fields) ?? `It has ${fields.join(', ')}.`,
  };
}

function hyphenHint(root: string, start: string, known: readonly string[]): string | undefined {
  const name = known.find((each) => each.startsWith(`${start}-`));
  return name && `In an expression, - subtracts. Write ${root}['${name}'].`;
}

const INPUT_KINDS: Readonly<Record<Input['type'], Kind>> = {
  string: 'string',
  integer: 'int',
  number: 'double',
  boolean: 'bool',
  list: 'list',
  object: 'map',
};

export function knownOf([root, member = '', field, deeper]: NamePath, { inputs }: Scope): Known | undefined {
  if (root === 'index') return member ? undefined : { kind: 'int' };
  if (root === 'steps' && field === 'status' && deeper === undefined) return { kind: 'string', values: STATUSES };
  const input = root === 'inputs' && field === undefined && Object.hasOwn(inputs, member) ? inputs[member] : undefined;
  return input && { kind: input.default === null ? 'dyn' : INPUT_KINDS[input.type], values: input.enum };
}
