import { isObject, type Json, type JsonObject } from '@writ/kernel';

/**
 * The fields that one manager owns, as a tree in the server's notation: `f:NAME` is a member of a map, `k:KEYS` and
 * `v:VALUE` are items of a list, and `.` is the node itself.
 */
export type Fields = { readonly [step: string]: Fields };

export function union(sets: readonly (Fields | undefined)[]): Fields {
  const steps = new Set(sets.flatMap((set) => Object.keys(set ?? {})));
  return Object.fromEntries([...steps].map((step) => [step, union(sets.map((set) => set?.[step]))]));
}

/** `value` without the fields that are in `dropped` and in `written`, and not in `kept`. */
export function without(value: Json, dropped: Fields, kept: Fields, written: Json | undefined): Json {
  let rest = value;
  for (const [step, below] of Object.entries(dropped)) {
    const [member, was] = [follow(rest, step), follow(written, step)];
    if (member === undefined || was === undefined) continue;
    const left = without(member, below, kept[step] ?? {}, was);
    // A map or list that is only a path to its members stays while it has any.
    const goes = !kept[step] && ('.' in below || isEmpty(below) || isEmpty(left));
    rest = replace(rest, step, member, goes ? undefined : left);
  }
  return rest;
}

const isEmpty = (value: Json | Fields) => Object.keys(value ?? {}).length === 0;

function follow(value: Json | undefined, step: string): Json | undefined {
  const [kind, text] = [step[0], step.slice(2)];
  if (kind === 'f') return isObject(value) ? value[text] : undefined;
  if (!Array.isArray(value) || (kind !== 'k' && kind !== 'v')) return undefined;
  const wanted = JSON.parse(text);
  // A manifest may leave out a key that has a default, such as a port's protocol.
  const hasKeys = (item: Json) =>
    isObject(item) && Object.entries(wanted).every(([key, each]) => (item[key] ?? each) === each);
  return value.find((item) => (kind === 'k' ? hasKeys(item) : item === wanted));
}

function replace(parent: Json, step: string, old: Json, value: Json | undefined): Json {
  if (Array.isArray(parent))
    return parent.flatMap((item) => (item !== old ? [item] : value === undefined ? [] : [value]));
  const { [step.slice(2)]: _, ...others } = parent as JsonObject;
  return value === undefined ? others : { ...others, [step.slice(2)]: value };
}
