import { evaluate, type Groups, namesInExpression, type Rule } from '@writ/doctrine';
import { type Position, toErrorData } from '@writ/kernel';
import type { Action, Policy, Rules } from './model.ts';
import { matchesName, matchesResource } from './patterns.ts';
import { groupsOf } from './people.ts';

export interface Match {
  readonly rule: Policy['rules'][number];
  readonly pattern: string;
  /** It names only the way in which the action was asked for. */
  readonly bySpelling: boolean;
  /** Why it cannot be told whether the rule's conditions hold. */
  readonly doubt: string | undefined;
}

/** A condition holds or does not; text says why neither is known. */
type Holds = boolean | string;

/** The rules that apply to an action, or may. */
export function matchRules({ rules, groups }: Rules, action: Action): Match[] {
  const names = [action.name, ...(action.aliases ?? [])];
  return rules.flatMap((rule) => {
    if (rule.actor && rule.actor !== action.actor) return [];
    const naming = (name: string | undefined) => rule.patterns.find((each) => name && matchesName(each, name));
    const direct = names.map(naming).find(Boolean);
    const pattern = direct ?? (rule.decision === 'allow' ? undefined : naming(action.spelled));
    if (pattern === undefined) return [];
    const conditions = [resourceHolds(rule, action), expressionHolds(rule, action, groups)];
    if (conditions.includes(false)) return [];
    return [{ rule, pattern, bySpelling: !direct, doubt: conditions.find((each) => typeof each === 'string') }];
  });
}

/** Every pattern of every rule, for finding those that name no operation. */
export function ruleNames({ rules }: Policy): { pattern: string; position: Position }[] {
  return rules.flatMap(({ patterns, position }) => patterns.map((pattern) => ({ pattern, position })));
}

function resourceHolds({ resources, decision }: Rule, { resource }: Action): Holds {
  if (!resources) return true;
  if (resource === undefined) return 'the resource is not known';
  if (resource.split('/').includes('..')) return 'the resource holds ".."';
  // Many platforms ignore letter case, so changing it must not get round a restriction.
  const fold = (text: string) => (decision === 'allow' ? text : text.toLowerCase());
  return resources.some((pattern) => matchesResource(fold(pattern), fold(resource)));
}

function expressionHolds({ if: expression }: Rule, action: Action, groups: Groups | undefined): Holds {
  if (expression === undefined) return true;
  const { capability, actor, name, effect, resource, params = {}, by, now = Date.now() } = action;
  const asker = { ...(by !== undefined && { by }), groups: groupsOf(action, groups), now: new Date(now) };
  const names = { ...asker, capability, actor, action: name, effect, ...(resource !== undefined && { resource }) };
  try {
    // `has(params.x)` would give an answer about a value that is merely not known yet.
    const awaited = ([root, key]: readonly string[]) => root === 'params' && !(key && Object.hasOwn(params, key));
    const incomplete = action.partial && namesInExpression(expression).some(awaited);
    const value = evaluate(expression, incomplete ? names : { ...names, params });
    return typeof value === 'boolean' ? value : 'its condition gives neither true nor false';
  } catch (error) {
    // The message may quote a parameter, and so a secret.
    return `its condition ${toErrorData(error).code === 'missing_key' ? 'reads a missing value' : 'cannot be evaluated'}`;
  }
}
