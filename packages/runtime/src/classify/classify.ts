import { isAbsolute, relative, resolve, sep } from 'node:path';
import { stricter, type Verdict } from '@writ/charter';
import type { Actor, Classified, Effect, Reach } from '@writ/engine-api';
import { TRANSPORTS } from '@writ/engine-api';
import type { Classifier } from '../model/action.ts';
import { type Found, nameOf } from '../registry/operations.ts';
import { type Claim, claimOf } from './claims.ts';
import { candidatesOf, routedNames } from './route.ts';
import type { Params } from './unknown.ts';
import { certainExtent, extentOf, knownOf, unknownIn } from './unknown.ts';
import { pathVerdict, realPath, verdictOn } from './verdict.ts';

/** An operation that somebody asks for. */
export interface Request extends Found {
  readonly params: Params;
  /** The parameters are unchecked, or some are unknown. The verdict is then the mildest that is certain. */
  readonly partial?: boolean;
  readonly actor: Actor;
  readonly directory: string;
  /** The program of a command line whose other words are unknown. */
  readonly program?: string | undefined;
}

export interface Judgement extends Verdict {
  /** What it really is, such as `git push`. */
  readonly action: string;
  readonly effect: Effect;
  readonly resource?: string | undefined;
  /** Every resource, where it has several. */
  readonly resources?: readonly string[] | undefined;
  readonly claim?: Claim | undefined;
  /** Set if it works with the commits of its directory. */
  readonly history?: { readonly commits: boolean; readonly publishes: readonly string[] } | undefined;
  /** It blocks until something happens. */
  readonly waits?: boolean | undefined;
  /** The program that it needs. */
  readonly program?: string | undefined;
}

const EFFECTS: readonly Effect[] = ['read', 'write', 'destroy'];

/** Works out what an operation really does, however it is spelled, and asks policy about each part of that. */
export async function classify(classifier: Classifier, request: Request): Promise<Judgement> {
  if (request.provider.router) return classifyUnrouted(classifier, request);
  const { operation, actor, partial = false } = request;
  const params = knownOf(request.params);
  const { takesPaths, startsPrograms } = TRANSPORTS[operation.transport];
  const { reach, resource } = await (partial ? certainExtent(operation, request.params) : extentOf(operation, params));
  const claim = await claimOf(classifier, request.provider, reach);
  const program = reach.argv?.[0] ?? request.program;
  const own: Classified = { operation: operation.name, effect: operation.effect, resource };
  const asked = claim?.actions ?? [own];
  const actions = takesPaths ? withRealPaths(asked, reach, request.directory) : asked;
  // What an escape hatch does is in its values. Until they are known, only the mildest reading is certain.
  const isUnread =
    !reach.argv && (claim ? unknownIn(request.params).length > 0 && actions.some(isUnclassified) : !reach.request);
  const isOpaque = partial && operation.raw && isUnread;
  const common = {
    actor,
    raw: operation.raw === true && !startsPrograms,
    program,
    host: reach.request && URL.parse(reach.request.url)?.host,
    params,
    partial,
  };

  const owner = claim?.provider ?? request.provider;
  const judged = actions.map((each) => {
    const name = `${owner.name} ${each.operation}`;
    const aliases = [
      ...(each.aliases ?? []).map((alias) => `${owner.name} ${alias}`),
      ...routedNames(classifier.providers, owner.name, [each.operation, ...(each.aliases ?? [])]),
    ];
    const spelled = name === nameOf(request) ? undefined : nameOf(request);
    const { resource, effect } = isOpaque ? { ...each, effect: 'read' as const } : each;
    const verdict = verdictOn(classifier, { ...common, name, aliases, spelled, effect, resource });
    const reason = each.detail && verdict.decision !== 'allow' ? `${verdict.reason} (${each.detail})` : verdict.reason;
    return { ...verdict, reason, action: name, effect, resource };
  });
  const effect =
    (!isOpaque && EFFECTS.findLast((level) => judged.some((each) => each.effect === level))) || operation.effect;
  const gravest = judged.toSorted((a, b) => EFFECTS.indexOf(b.effect) - EFFECTS.indexOf(a.effect));
  const decisive = gravest.reduce((a, b) => (stricter(a, b).decision === a.decision ? a : b));
  const barred = (['read', 'write'] as const)
    .flatMap((access) =>
      (reach.paths?.[access] ?? []).map((path) =>
        pathVerdict(classifier, request.directory, realPath(resolve(request.directory, path)), access),
      ),
    )
    .find(({ decision }) => decision === 'deny');
  const waits = claim?.actions.some((each) => each.waits);
  const all = [...new Set(asked.flatMap((each) => each.resource ?? []))];
  const resources = all.length > 1 ? all : undefined;
  const atWorst = judged.map((each) => each.atWorst ?? each).reduce(stricter);
  const roles = asked.flatMap((each) => owner.history?.[each.operation] ?? []);
  const publishes = asked.flatMap((each) => each.publishes ?? []);
  const history = roles.length + publishes.length > 0 ? { commits: roles.includes('commits'), publishes } : undefined;
  return {
    ...decisive,
    ...barred,
    effect,
    history,
    resources,
    claim,
    atWorst,
    waits,
    program: program ?? operation.program,
  };
}

/** Until it is known which provider will serve a request, only the mildest of their verdicts is certain. */
async function classifyUnrouted(classifier: Classifier, request: Request): Promise<Judgement> {
  const candidates = candidatesOf(classifier.providers, request);
  const all = await Promise.all(candidates.map((found) => classify(classifier, { ...request, ...found })));
  const mildest = all.reduce((a, b) => (stricter(a, b).decision === b.decision ? a : b));
  return { ...mildest, action: nameOf(request), atWorst: all.map((each) => each.atWorst ?? each).reduce(stricter) };
}

/** An action on a path is also one on the place that it leads to, so that no link or absolute path gets round a rule. */
function withRealPaths(actions: readonly Classified[], { paths }: Reach, directory: string): Classified[] {
  const reached = [...(paths?.read ?? []), ...(paths?.write ?? [])].map((path) => resolve(directory, path));
  return actions.flatMap((action) => {
    const path = action.resource && resolve(directory, action.resource);
    if (!path || !reached.includes(path)) return [action];
    const real = realPath(path);
    const within = relative(directory, real);
    const resource = (within.split(sep)[0] === '..' || isAbsolute(within) ? real : within || '.').replaceAll(sep, '/');
    return resource === action.resource ? [action] : [action, { ...action, resource }];
  });
}

/** Such as a document that cannot be read, which a value to come may make readable. */
const isUnclassified = ({ effect, detail }: Classified) => effect === 'destroy' && detail !== undefined;
