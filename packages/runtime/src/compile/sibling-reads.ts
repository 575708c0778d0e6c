import { type Flow, namesInTemplate, type Reference, type Step } from '@writ/doctrine';
import type { ErrorData } from '@writ/kernel';

type SetStep = Step & { readonly kind: 'set' };

/** The keys of a `set` are computed together, so one that reads another does not get the value beside it. */
export function siblingReads({ steps }: Flow): ErrorData[] {
  const setters = steps.map(({ step }) => step).filter((step): step is SetStep => step.kind === 'set');
  return setters.flatMap((step) => {
    const keys = Object.keys(step.values);
    return Object.entries(step.values).flatMap(([key, value], index) => {
      const read = new Set(namesInTemplate(value).flatMap(([root, name]) => (root === 'vars' && name ? [name] : [])));
      return [...read].flatMap((name) => {
        const reference = step.references.find((each) => reads(each, name) && isWithin(value, each));
        if (!reference || name === key || !keys.includes(name)) return [];
        // As in `{before: vars.now, now: …}`, which keeps the old value on purpose.
        const hasOldValue =
          allowsAbsence(reference, name) || setters.some((other) => other !== step && name in other.values);
        return keys.indexOf(name) > index && hasOldValue ? [] : warning(key, name, reference);
      });
    });
  });
}

function warning(key: string, name: string, { position }: Reference): ErrorData {
  return {
    code: 'warning',
    message: `"${key}" reads vars.${name} as it was before this step, and not the "${name}" beside it`,
    hint: `Set "${key}" in a later step.`,
    position,
  };
}

const reads = ({ key, path }: Reference, name: string) => key === 'set' && path[0] === 'vars' && path[1] === name;
const isWithin = (value: unknown, { expression }: Reference) =>
  JSON.stringify(value).includes(JSON.stringify(expression).slice(1, -1));
const allowsAbsence = ({ expression }: Reference, name: string) =>
  [`vars.?${name}`, `has(vars.${name})`].some((form) => expression.includes(form));
