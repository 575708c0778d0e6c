import type { Decision, PolicyText } from '@writ/doctrine';
import type { Rules } from './model.ts';
import { STRICTNESS } from './strictness.ts';

export type PolicySource = { readonly origin: string; readonly policy: PolicyText };

/** Rules and lists add up, and where two files state a default, the stricter holds. Their order decides nothing. */
export function mergePolicies(sources: readonly PolicySource[]): Rules {
  const texts = sources.map(({ policy }) => policy);
  const list = (key: 'programs' | 'hosts') =>
    texts.some((text) => text[key]) && { [key]: [...new Set(texts.flatMap((text) => text[key] ?? []))] };
  const commands = texts.flatMap((text) => (text.commands ? [text.commands] : []));
  return {
    ...(commands.length > 0 && { commands }),
    ...list('programs'),
    ...list('hosts'),
    defaults: {
      person: strictest(texts.map(({ defaults }) => defaults?.person)),
      agent: strictest(texts.map(({ defaults }) => defaults?.agent)),
    },
    rules: sources.flatMap(({ origin, policy }) => policy.rules.map((rule) => ({ ...rule, origin }))),
  };
}

function strictest(rows: readonly (Readonly<Record<string, Decision>> | undefined)[]): Record<string, Decision> {
  const stated = rows.flatMap((row) => Object.entries(row ?? {}));
  return Object.fromEntries(stated.sort(([, a], [, b]) => STRICTNESS[a] - STRICTNESS[b]));
}
