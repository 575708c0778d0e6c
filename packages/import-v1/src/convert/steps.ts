import { escapeTemplate } from '@writ/doctrine';
import { type ErrorData, type Json, WritError } from '@writ/kernel';
import { type FindRoute, nameRequest } from '../operations/catalogue.ts';
import { actionOf } from '../operations/table.ts';
import type { Original, Path } from '../original/read.ts';
import type { Step } from '../original/schema.ts';
import { select, template } from '../text/text.ts';
import { cannot } from '../text/words.ts';
import { conditionOf, outputOf, type Scope, textOf } from './references.ts';

export interface Converted {
  readonly steps: readonly object[];
  /** The declared outputs, by step and name. */
  readonly outputs: Record<string, Json>;
  readonly problems: readonly ErrorData[];
  readonly warnings: readonly ErrorData[];
}

/** Runs one conversion. If it fails, the problem is recorded at this path within the step, and the list is empty. */
type Attempt = <T>(path: Path, convert: (warn: (message: string) => void) => T) => T[];

export function convertSteps({ workflow, inputs = {}, locate }: Original, find: FindRoute): Converted {
  const problems: ErrorData[] = [];
  const warnings: ErrorData[] = [];
  const outputs = new Map<string, Json>();
  const scope = { inputs: new Set(Object.keys(inputs)), steps: new Map() };

  const steps = workflow.map((step, index) => {
    const attempt: Attempt = (path, convert) => {
      const place = () => locate(['workflow', index, ...path]);
      try {
        return [convert((message) => warnings.push({ code: 'invalid', message, position: place() }))];
      } catch (error) {
        if (!(error instanceof WritError)) throw error;
        problems.push({ ...error.data, position: place() });
        return [];
      }
    };
    const id = step.id ?? (step.outputs && `step_${index + 1}`);
    const { action, head } = convertHead(step, scope, attempt, find);
    if (id !== undefined) scope.steps.set(id, { step, action });

    const declared = Object.entries(step.outputs ?? {}).flatMap(([name, output]) =>
      attempt(['outputs', name], (warn) => {
        const caution = action?.cautions?.get(output.pointer);
        if (caution) warn(caution);
        const required = { that: outputOf('output', action, output).exists, message: message(`"${name}" is missing`) };
        const value = template(outputOf(`steps${select(id ?? '')}.output`, action, output).orNull);
        return { name, value, checks: output.optional ? [] : [required] };
      }),
    );
    if (id !== undefined && declared.length > 0) {
      outputs.set(id, Object.fromEntries(declared.map(({ name, value }) => [name, value])));
    }
    const expected = (step.expect ?? []).flatMap((condition, at) =>
      attempt(['expect', at], () => conditionOf(condition, { ...scope, self: id }).replace(/^true && /, '')),
    );
    const expect = [...declared.flatMap(({ checks }) => checks), ...expected];
    return { id, ...head, ...action?.keys, expect: expect.length > 0 ? expect : undefined };
  });
  return { steps, outputs: Object.fromEntries(outputs), problems, warnings };
}

/** The parts of a step that cannot read its own result. */
function convertHead(step: Step, scope: Scope, attempt: Attempt, find: FindRoute) {
  const needs = (step.needs ?? []).flatMap((id, at) =>
    attempt(['needs', at], () => {
      if (!scope.steps.has(id)) throw cannot(`"${id}" names no earlier step`);
      return id;
    }),
  );
  const when = (step.when ?? []).flatMap((condition, at) => attempt(['when', at], () => conditionOf(condition, scope)));
  const written = step.binary === undefined ? (step.args ?? []) : [step.binary, ...(step.args ?? [])];
  const shift = written.length - (step.args?.length ?? 0);
  const words = written.flatMap((word, at) =>
    attempt(at < shift ? ['binary'] : ['args', at - shift], () => textOf(word, scope)),
  );
  const pointers = Object.values(step.outputs ?? {}).map(({ pointer }) => pointer);
  const convert = (warn: (message: string) => void) => {
    const found = actionOf(step.provider, words, warn, pointers);
    return (found.request && nameRequest(found.request, { find, pointers, warn })) ?? found;
  };
  const [action] = words.length < written.length ? [] : attempt(['args'], convert);
  return { action, head: { needs: needs.length > 0 ? needs : undefined, if: when.join(' && ') || undefined } };
}

const message = (text: string) => escapeTemplate(`the output ${text}`);
