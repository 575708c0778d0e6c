import type { Compound, Template } from '@writ/engine-api';
import type { Json } from '@writ/kernel';
import { didYouMean, quoteValue, WritError } from '@writ/kernel';
import { findCycle } from '../cycle.ts';
import type { EventOf } from '../events.ts';
import { asName, ownName } from './names.ts';
import type { Scope } from './scope.ts';
import { rendered } from './scope.ts';

type Each = NonNullable<Compound['each']>;

/** What `key` and `after` give for each item of a `for`. Throws if they name no order that can be kept. */
export function nameItems(
  scope: Scope,
  each: Each,
  items: readonly Json[],
): Pick<EventOf<'step.opened'>, 'names' | 'after'> {
  const isSecret = scope.state.start.secretSources?.some(([name]) => name === each.as || name === 'item');
  // An item that holds a secret is not its own name.
  if (each.name === undefined && each.after === undefined)
    return isSecret ? { names: items.map((_, index) => String(index)) } : {};
  const fill = (template: Template, index: number) => {
    const item = items[index] ?? null;
    return rendered(template, { ...scope, bindings: { item, index, [each.as]: item } });
  };
  const names = items.map((item, index) => {
    const value = each.name === undefined ? item : fill(each.name, index);
    const name = each.name === undefined ? ownName(value) : asName(value);
    if (name !== undefined) return name;
    const hint = 'Give "key" a template whose value is a number, or one line of at most 80 characters.';
    throw new WritError('expression', `${quoteValue(value)} cannot be the name of an item`, { hint });
  });
  const indexes = new Map(names.map((name, index) => [name, index]));
  const twice = names.find((name, index) => indexes.get(name) !== index);
  if (twice !== undefined) throw new WritError('expression', `two items are called "${twice}"`);
  const { after: template } = each;
  if (template === undefined) return { names };

  const after = names.map((name, index) =>
    [fill(template, index) ?? []].flat(2).map((needed) => {
      const found = indexes.get(asName(needed) ?? '');
      if (found !== undefined) return found;
      const hint = didYouMean(String(needed), names);
      throw new WritError('expression', `"${name}" is to come after ${quoteValue(needed)}, which is not an item`, {
        hint,
      });
    }),
  );
  const cycle = findCycle(names.map((key, index) => ({ key, needs: after[index]?.map((at) => names[at] ?? '') })));
  if (cycle)
    throw new WritError('expression', `these items wait for each other: ${cycle.map(({ key }) => key).join(' → ')}`);
  return { names, after };
}
