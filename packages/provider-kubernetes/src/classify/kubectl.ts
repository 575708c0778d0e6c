import type { Classified, ProviderHost } from '@writ/engine-api';
import { restFor } from '../connection/endpoint.ts';
import { loadKubeconfig, selectContext } from '../connection/kubeconfig.ts';
import { isOn, type Line, readLine } from './flags.ts';
import { resourceNamed } from './resource.ts';

type Verb = Pick<Classified, 'effect'> & {
  /** Default: the verb itself. */
  readonly operation?: string;
  /** Its operands name objects, as `KIND NAME…` or `KIND/NAME…`. */
  readonly names?: boolean;
};
type Named = { readonly kind: string; readonly name?: string };

const rows = (verbs: string, verb: Verb) => verbs.split(/,\s*/).map((name) => [name, verb] as const);

/** Any other verb is `destroy`: `exec`, `cp`, `drain`, `proxy`, `config set`, a plugin. */
const VERBS = new Map([
  ...rows('get, describe, wait', { operation: 'get', effect: 'read', names: true }),
  ...rows('logs, rollout status, rollout history', { effect: 'read', names: true }),
  ...rows('diff, events, top', { operation: 'list', effect: 'read' }),
  ...rows('version, explain, api-resources, api-versions, auth can-i, auth whoami, help', { effect: 'read' }),
  ...rows('config current-context, config get-contexts, kustomize', { effect: 'read' }),
  ...rows('scale, rollout restart, rollout undo', { effect: 'write', names: true }),
  ...rows('apply, create, replace, expose, autoscale, run, cordon, uncordon', { operation: 'apply', effect: 'write' }),
  ...rows('patch, label, annotate, rollout pause, rollout resume', {
    operation: 'apply',
    effect: 'write',
    names: true,
  }),
  ...rows('set image, set env, set resources', { operation: 'apply', effect: 'write', names: true }),
  ...rows('delete', { effect: 'destroy', names: true }),
]);

/** kubectl's other commands. Unlike a plugin, each does nothing when it is asked for help. */
const OTHER_VERBS =
  `attach auth certificate cluster-info completion config cp debug drain edit exec plugin port-forward proxy
  rollout set taint`.split(/\s+/);

/** These send the command, or the credentials, somewhere that the context does not say, or write a file. */
const REDIRECTS =
  `kubeconfig kuberc server cluster user username password token as as-group as-uid certificate-authority
  client-certificate client-key tls-server-name insecure-skip-tls-verify profile profile-output cache-dir raw`.split(
    /\s+/,
  );

/** What a kubectl command line does, in the names and resources of the provider's operations. */
export async function classifyKubectl(args: readonly string[], host: ProviderHost): Promise<Classified[]> {
  const line = readLine(args);
  const [first = 'help', second] = line.words;
  const spelled = VERBS.has(`${first} ${second}`) ? `${first} ${second}` : first;
  const length = spelled.split(' ').length;
  const verb = line.certainAsVerb >= length ? VERBS.get(spelled) : undefined;
  const isOwn = verb !== undefined || (line.certainAsVerb > 0 && OTHER_VERBS.includes(first));
  if (isOwn && line.sure.has('help') && isOn(line, 'help')) return [{ operation: 'help', effect: 'read' }];
  if (!verb || (first === 'kustomize' && line.flags.keys().some((name) => /^(output|enable-)/.test(name)))) {
    const local = isOwn && /^(config|kustomize|completion|port-forward)$/.test(first);
    const detail = 'a kubectl command that Writ cannot classify';
    return [{ operation: first, effect: 'destroy', detail, unclear: true, ...(local && { local }) }];
  }

  const { operation = spelled, effect } = verb;
  const waits =
    ['wait', 'rollout status'].includes(spelled) || ['watch', 'watch-only', 'follow'].some((name) => isOn(line, name));
  const action = (name: string) => ({
    operation: name,
    effect,
    ...(waits && { waits }),
    ...(name !== spelled && { aliases: [spelled] }),
  });
  const redirect = REDIRECTS.find((name) => line.flags.has(name));
  if (redirect)
    return [{ ...action(operation), effect: 'destroy', detail: `--${redirect} hides what it reaches`, unclear: true }];
  if (spelled === 'create' && (second === 'token' || line.certain < 2)) {
    return [{ ...action(operation), effect: 'destroy', detail: 'it may print a credential' }];
  }
  // A dry run is another action than the real one, so a rule on that one leaves it alone.
  if (effect !== 'read' && line.sure.has('dry-run') && /^(client|server|true)$/.test(line.flags.get('dry-run') ?? '')) {
    return [{ operation: `${operation} --dry-run`, effect: 'read' }];
  }
  const deleting = operation === 'apply' && ['prune', 'force'].find((name) => isOn(line, name));
  const deletions = deleting
    ? [{ operation: 'delete', effect: 'destroy', detail: `--${deleting} deletes objects` } as const]
    : [];

  const objects = verb.names && isLegible(line) ? namedObjects(spelled, line.words.slice(length)) : [];
  const actions = await Promise.all(
    objects.map(async (object) => {
      const name = operation === 'get' && object.name === undefined ? 'list' : operation;
      // A selector can reach any object of the kind, so only a list has a resource without a name.
      const resource = await resourceIn(line, host, { ...object, name: name === 'list' ? '*' : object.name });
      return { ...action(name), ...(resource && { resource }) };
    }),
  );
  const unnamed = operation === 'get' ? [action('get'), action('list')] : [action(operation)];
  return [...(actions.length > 0 ? actions : unnamed), ...deletions];
}

function isLegible({ flags, certain }: Line): boolean {
  return certain === Number.POSITIVE_INFINITY && !flags.has('filename') && !flags.has('kustomize');
}

function namedObjects(verb: string, operands: readonly string[]): Named[] {
  const split = (word: string) => {
    const [kind = '', name] = word.split(/\/(.*)/s);
    return { kind, name };
  };
  // `a=b` and `a-` are the changes that label, annotate and set make.
  const [first, ...others] = operands.filter((word) => !/=|-$/.test(word) || /^(get|describe|wait|delete)$/.test(verb));
  if (first === undefined) return [];
  if (verb === 'logs')
    return /^(?!(po|pods?)\/).*\//i.test(first) ? [] : [{ kind: 'pod', name: first.replace(/^.*\//, '') }];
  if (first.includes('/')) return [first, ...others].map(split);
  return first.split(',').flatMap((kind) => (others.length > 0 ? others.map((name) => ({ kind, name })) : [{ kind }]));
}

async function resourceIn(line: Line, host: ProviderHost, object: Named): Promise<string | undefined> {
  try {
    const context = selectContext(await loadKubeconfig(host), line.flags.get('context') || undefined);
    const namespace = isOn(line, 'all-namespaces') ? undefined : line.flags.get('namespace') || context.namespace;
    return await resourceNamed(restFor(context, host), { ...object, context: context.name, namespace });
  } catch {
    // kubectl will report a broken kubeconfig or an unreachable cluster itself. To policy the resource is unknown.
    return undefined;
  }
}
