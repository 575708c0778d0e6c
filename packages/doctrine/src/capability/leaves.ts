import { type Json, type JsonObject, parseDuration } from '@writ/kernel';
import { isTemplated } from '../template/render.ts';
import { toValue } from '../yaml/tree.ts';
import { readNamed, readWords } from './arguments.ts';
import { type Draft, pick, pickTemplates, type StepKey, siteOf, treeOf } from './draft.ts';
import { DURATION_HINT } from './duration.ts';
import type { StepKind } from './keys.ts';
import type { StepBody } from './model.ts';
import { finder, readId } from './reader.ts';

/** How each kind of step without children is read. Nothing is given for one that is too broken. */
export const LEAVES: Readonly<Record<Exclude<StepKind, 'steps'>, (draft: Draft) => StepBody | undefined>> = {
  provider(draft) {
    const [provider, args, named] = [fixed(draft, 'provider'), readWords(draft, 'args'), readNamed(draft)];
    demand(draft, 'provider', 'args', 'Name the operation, as in args: issue list acme/app.');
    return provider && args ? { kind: 'provider', provider, args, with: named } : undefined;
  },
  run(draft) {
    const [argv, keys] = [readWords(draft, 'run'), pickTemplates(draft, 'env', 'stdin', 'cwd')];
    return argv && { kind: 'run', argv, ...keys };
  },
  script(draft) {
    const [{ script }, keys] = [draft.written, pickTemplates(draft, 'env', 'stdin', 'cwd')];
    if (script === undefined) return undefined;
    const { source } = draft.reader;
    for (const [template, root = ''] of script.matchAll(/(?<![\\$])\$\{ *(\w+)\.[\w.]+ *\}/g)) {
      if (root !== 'secrets' && !draft.scope.names.includes(root)) continue;
      const hint = `Pass it through env, as in env: {VALUE: "${template}"}, and read "$VALUE".`;
      source.report(finder(source, treeOf(draft, 'script'))(template), 'a script is never templated', hint);
      break;
    }
    return { kind: 'script', script, ...keys };
  },
  set(draft) {
    const { set } = pickTemplates(draft, 'set');
    return set && { kind: 'set', values: toValue(treeOf(draft, 'set'), 'exact') as JsonObject };
  },
  wait(draft) {
    const { wait } = pickTemplates(draft, 'wait');
    if (wait === undefined) return undefined;
    if (isTemplated(wait) || parseDuration(wait) !== undefined) return { kind: 'wait', duration: wait };
    draft.reader.source.report(treeOf(draft, 'wait'), `"${wait}" is not a duration`, DURATION_HINT);
    return undefined;
  },
  approve(draft) {
    const { approve } = pickTemplates(draft, 'approve');
    const who = pick(draft, 'approvers', 'approvals', 'selfApprove');
    return approve ? { kind: 'approve', text: approve, ...who } : undefined;
  },
  gate(draft) {
    const gate = fixed(draft, 'gate');
    return gate ? { kind: 'gate', gate } : undefined;
  },
  land(draft) {
    const { land, ...keys } = pickTemplates(draft, 'land', 'message', 'onConflict');
    return land ? { kind: 'land', land, gates: fixed(draft, 'gates') ?? [], ...keys } : undefined;
  },
  uses(draft) {
    const [uses, named] = [fixed(draft, 'uses'), readNamed(draft)];
    return uses ? { kind: 'uses', uses, with: named } : undefined;
  },
  agent: readAgent,
};

function readAgent(draft: Draft): StepBody | undefined {
  const { agent, prompt, ...templates } = pickTemplates(
    draft,
    'agent',
    'prompt',
    'model',
    'persona',
    'skills',
    'delegate',
    'fallback',
  );
  const [gates, tools, session] = [fixed(draft, 'gates'), fixed(draft, 'tools'), fixed(draft, 'session')];
  demand(draft, 'agent', 'prompt', 'Say what it should do.');
  const judged = gates ? gates.length > 0 : draft.tree.entries.has('gates');
  if (!judged) demand(draft, 'agent', 'access', 'Add access: read or access: edit. Giving it `gates` implies edit.');
  if (session) readId(siteOf(draft, 'session'), session, treeOf(draft, 'session'));
  if (!agent || !prompt) return undefined;
  return {
    kind: 'agent',
    agent,
    prompt,
    access: draft.written.access ?? (judged ? 'edit' : 'read'),
    ...templates,
    ...pick(draft, 'tier', 'questions', 'attempts', 'requires', 'budget'),
    ...(gates && { gates }),
    ...(tools && { tools }),
    ...(session && { session }),
    ...(draft.written.schema && { schema: toValue(treeOf(draft, 'schema'), 'json') as JsonObject }),
  };
}

/** The value of a key that decides the shape of the plan, and so cannot come from a template. */
function fixed<Key extends 'provider' | 'gate' | 'gates' | 'uses' | 'tools' | 'session'>(
  draft: Draft,
  key: Key,
): Draft['written'][Key] | undefined {
  const value = draft.written[key];
  if (value === undefined || !isTemplated(value as Json)) return value;
  const hint = 'It is fixed when the file is read. To choose, write a step for each case, with `if`.';
  draft.reader.source.report(treeOf(draft, key), `"${key}" cannot be a template`, hint);
  return undefined;
}

function demand(draft: Draft, kind: StepKind, key: StepKey, hint: string): void {
  if (draft.tree.entries.has(key)) return;
  draft.reader.source.report(treeOf(draft, kind), `a step with "${kind}" needs "${key}"`, hint);
}
