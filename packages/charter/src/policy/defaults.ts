import type { Decision } from '@writ/doctrine';
import type { Actor, Effect } from '@writ/engine-api';
import type { Action, Floor, Policy, Verdict } from './model.ts';
import { matchesHost } from './patterns.ts';

const BY_EFFECT: Readonly<Record<Actor, Readonly<Record<Effect, Decision>>>> = {
  person: { read: 'allow', write: 'allow', destroy: 'ask' },
  agent: { read: 'allow', write: 'ask', destroy: 'deny' },
};

const ACTORS = { person: 'a person', agent: 'an agent' } as const;
const EFFECTS = { read: 'reads', write: 'writes', destroy: 'is destructive' } as const;
export const OUTCOMES = { allow: 'is allowed', ask: 'needs approval', deny: 'is denied' } as const;

/** The verdict on an action that no rule decides. */
export function judgeByDefault(policy: Policy, action: Action): Verdict {
  const { name, actor, effect, program, host } = action;
  if (program !== undefined && isBarred(policy.programs, actor, (entry) => entry === program)) {
    return unlisted('program', program);
  }
  if (host !== undefined && isBarred(policy.hosts, actor, (entry) => matchesHost(entry, host))) {
    return unlisted('host', host);
  }
  if (action.raw && actor === 'agent' && effect !== 'read') {
    return {
      decision: 'deny',
      reason: `an agent's raw requests may only read, and ${name} ${EFFECTS[effect]}`,
      hint: ruleHint(action),
    };
  }
  const stated = policy.defaults[actor]?.[effect];
  if (!stated && policy.edition === 2 && actor === 'agent' && effect === 'write' && action.contained) {
    return { decision: 'allow', reason: `${name} stays in a worktree of Writ's own` };
  }
  const decision = stated ?? BY_EFFECT[actor][effect];
  const source = stated ? `policy.defaults.${actor}.${effect}` : 'default';
  const reason = `${name} ${EFFECTS[effect]}, which by ${source} ${OUTCOMES[decision]} for ${ACTORS[actor]}`;
  return decision === 'allow' ? { decision, reason } : { decision, reason, hint: ruleHint(action) };
}

/** The same for a floor, which has only what it states. */
export function judgeByFloor({ file, programs, hosts, defaults }: Floor, action: Action): Verdict {
  const { name, actor, effect, program, host } = action;
  const hint = `A project cannot loosen a floor. Ask whoever keeps ${file}.`;
  if (program !== undefined && programs && !programs.includes(program)) {
    return { decision: 'deny', reason: `the program ${program} is not in policy.programs of the floor ${file}`, hint };
  }
  if (host !== undefined && hosts && !hosts.some((entry) => matchesHost(entry, host))) {
    return { decision: 'deny', reason: `the host ${host} is not in policy.hosts of the floor ${file}`, hint };
  }
  const decision = defaults[actor]?.[effect] ?? 'allow';
  const reason = `${name} ${EFFECTS[effect]}, which by the floor ${file} ${OUTCOMES[decision]} for ${ACTORS[actor]}`;
  return { decision, reason, hint };
}

function isBarred(list: readonly string[] | undefined, actor: Actor, matches: (entry: string) => boolean): boolean {
  return list ? !list.some(matches) : actor === 'agent';
}

function unlisted(kind: 'program' | 'host', name: string): Verdict {
  return {
    decision: 'deny',
    reason: `the ${kind} ${name} is not in policy.${kind}s`,
    hint: `To allow it, add ${asYaml(name)} to policy.${kind}s in writ.yaml.`,
  };
}

function ruleHint({ name, resource, actor }: Action): string {
  const where = resource === undefined ? '' : `, resource: ${asYaml(resource)}`;
  return `To allow it, add {allow: ${asYaml(name)}${where}, actor: ${actor}} to policy.rules in writ.yaml.`;
}

const asYaml = (text: string) => (/^[a-z][\w./-]*(?: [\w./-]+)*$/i.test(text) ? text : JSON.stringify(text));
