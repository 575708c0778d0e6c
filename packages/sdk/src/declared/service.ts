import { resolve } from 'node:path';
import { type Charter, matchesName } from '@writ/charter';
import type { Classified, Effect } from '@writ/engine-api';
import { didYouMean, toErrorData, WritError } from '@writ/kernel';
import { catalogueOf, effectByMethod, type Match, type Route, routeMatcher } from '@writ/openapi';
import { loadTable } from './description.ts';

type Declared = NonNullable<Charter['providers']>[string];

const EFFECTS: readonly Effect[] = ['read', 'write', 'destroy'];

/** Reads a declared provider's description, and applies its `effects`. */
export async function openService(declared: Declared, { project, home }: { project: string; home: string }) {
  const table = await loadTable(resolve(project, declared.openapi), home).catch((thrown) => {
    const { code, message, hint } = toErrorData(thrown);
    throw new WritError(code, `${declared.openapi} cannot be used: ${message}`, { hint, position: declared.position });
  });
  const effectOf = effectsOf(declared, table.routes);
  const resourceOf = (values: Match['values']) => Object.values(values).join('/') || undefined;
  const actionOf = ({ route, values }: Match): Classified => ({
    operation: route.name,
    effect: effectOf(route),
    floorEffect: effectByMethod(route.method),
    resource: resourceOf(values),
  });
  const catalogue = catalogueOf(table, {
    effectOf,
    extend: (route, targetOf) => ({
      resource: (params) => resourceOf(targetOf(params).values),
      reach: (params) => ({ actions: [actionOf({ route, values: targetOf(params).values })] }),
    }),
  });

  /** The operation that a raw request amounts to, by its path below the API's root. */
  function classify(method: string, path: string): Classified[] | undefined {
    const match = routeMatcher(table.routes)(method.toUpperCase(), path.split('/').filter(Boolean).map(decode));
    return match && [actionOf(match)];
  }
  return { table, catalogue, classify };
}

/** `effects` may raise any operation, and lower only a POST. Where several patterns match, the gravest holds. */
function effectsOf({ effects = {}, position }: Declared, routes: readonly Route[]): (route: Route) => Effect {
  const stated = new Map<Route, Effect>();
  for (const effect of EFFECTS) {
    for (const pattern of effects[effect] ?? []) {
      const named = routes.filter(({ name }) => matchesName(pattern, name));
      const open = named.filter(
        ({ method }) => method === 'POST' || EFFECTS.indexOf(effect) >= EFFECTS.indexOf(effectByMethod(method)),
      );
      for (const route of open) stated.set(route, effect);
      if (open.length > 0) continue;
      const [first] = named;
      const fault = first
        ? `cannot make "${first.name}" a ${effect}, since it is a ${first.method}`
        : `has "${pattern}", which matches no operation`;
      const hint = first
        ? 'Only a POST can be lowered.'
        : didYouMean(
            pattern,
            routes.map(({ name }) => name),
          );
      throw new WritError('invalid', `effects.${effect} ${fault}`, { hint, position });
    }
  }
  return (route) => stated.get(route) ?? effectByMethod(route.method);
}

function decode(segment: string): string {
  try {
    return decodeURIComponent(segment);
  } catch {
    return segment;
  }
}
