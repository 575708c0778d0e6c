import { isAbsolute, relative, resolve, sep } from 'node:path';
import { stricter } from '@writ/charter';
import type { Classified, Reach } from '@writ/engine-api';
import { TRANSPORTS } from '@writ/engine-api/internal';
import { hasCode } from '@writ/kernel';
import { realPath } from '@writ/kernel/internal';
import type { Classifier } from '../model/action.ts';
import { nameOf } from '../registry/operations.ts';
import { type Claim, claimRequest } from './claims.ts';
import { namesOf } from './found.ts';
import { combine, historyOf, type Judgement, type Request, resourcesOf } from './judgement.ts';
import { classifyLine } from './line.ts';
import { candidatesOf } from './route.ts';
import { verdictOnClassified } from './rules.ts';
import { certainExtent, type Extent, extentOf, knownOf, unknownIn } from './unknown.ts';
import { pathVerdict } from './verdict.ts';

export type { Judgement, Request };

/** Works out what an operation really does, however it is spelled, and asks policy about each part of that. */
export async function classify(classifier: Classifier, request: Request): Promise<Judgement> {
  if (request.provider.router) return classifyUnrouted(classifier, request);
  const { operation, params, partial, directory } = request;
  const extent = await (partial ? certainExtent(operation, params) : extentOf(operation, knownOf(params)));
  const { reach } = extent;
  const isLine = reach.argv !== undefined && !reach.actions?.length;
  const judgement = await (isLine
    ? classifyLine(classifier, request, extent)
    : classifyCall(classifier, request, extent));
  const barred = (['read', 'write'] as const)
    .flatMap((access) =>
      (reach.paths?.[access] ?? []).map((path) =>
        pathVerdict(classifier, directory, realPath(resolve(directory, path)), access),
      ),
    )
    .find(({ decision }) => decision === 'deny');
  return barred
    ? { ...judgement, ...barred, parts: judgement.parts.map((part) => ({ ...part, ...barred })) }
    : judgement;
}

/** An operation that starts no program of the caller's choosing. */
async function classifyCall(classifier: Classifier, request: Request, { reach, resource }: Extent): Promise<Judgement> {
  const { operation, actor, partial = false } = request;
  const { takesPaths, startsPrograms } = TRANSPORTS[operation.transport];
  const claimed = reach.actions?.length
    ? { provider: request.provider, actions: reach.actions }
    : reach.request && (await claimRequest(classifier, reach.request));
  const isForRulesOnly =
    claimed?.provider !== request.provider && claimed?.provider.edition && classifier.lines.counts === 'never';
  const claim = isForRulesOnly ? undefined : claimed;
  const also = isForRulesOnly ? otherNames(classifier, claimed) : undefined;
  const { provider } = claim ?? request;
  const program = reach.argv?.[0] ?? request.program;
  const asked: readonly Classified[] = claim?.actions ?? [
    { operation: operation.name, effect: operation.effect, resource, also },
  ];
  const actions = takesPaths
    ? withRealPaths(asked, reach, request.directory)
    : await located(classifier, request, asked);
  // What an escape hatch does is in its values. Until they are known, only the mildest reading is certain.
  const isUnread =
    !reach.argv && (claim ? unknownIn(request.params).length > 0 && actions.some(isUnclassified) : !reach.request);
  const isOpaque = partial && operation.raw && isUnread;
  const common = {
    actor,
    raw: operation.raw === true && !startsPrograms,
    program,
    host: reach.request && URL.parse(reach.request.url)?.host,
    params: knownOf(request.params),
    partial: partial || (resource === undefined && isLocatedLater(classifier, request)),
  };
  const parts = actions.map((each) => {
    const { name, aliases } = namesOf(classifier.providers, provider.name, each);
    const spelled = name === nameOf(request) ? undefined : nameOf(request);
    const { resource, effect } = isOpaque ? { ...each, effect: 'read' as const } : each;
    const verdict = verdictOnClassified(classifier, { ...common, name, aliases, spelled, effect, resource }, each);
    return { ...verdict, action: name, effect, resource };
  });
  return {
    ...combine(parts),
    ...(isOpaque && { effect: operation.effect }),
    history: historyOf(asked.map((classified) => ({ provider, classified }))),
    resources: resourcesOf(takesPaths ? asked : actions),
    waits: claim?.actions.some((each) => each.waits),
    program: program ?? operation.program,
  };
}

/** Whether a missing resource may still be told by the directory, once the step has started. */
function isLocatedLater({ lines }: Classifier, { provider, operation, ahead, mayChange }: Request): boolean {
  const hasOne = provider.resourceIn && provider.resourceForm?.(operation.name);
  return Boolean(hasOne && lines.counts === 'always' && (ahead || mayChange));
}

/** Fills in the resource that only the directory can tell. Before edition 2, and ahead of the step, it stays unknown. */
async function located(
  { lines, host }: Classifier,
  { provider, operation, params, directory, ahead, mayChange }: Request,
  actions: readonly Classified[],
): Promise<readonly Classified[]> {
  if (!provider.resourceIn || lines.counts !== 'always' || ahead || mayChange) return actions;
  const resource = await provider
    .resourceIn(directory, operation.name, knownOf(params), host(provider))
    .catch((error) => {
      // A simulated run may start no program.
      if (!hasCode(error, 'denied')) throw error;
    });
  return resource ? actions.map((each) => ({ ...each, resource: each.resource ?? resource })) : actions;
}

/** Every name that a rule could give the actions of a claim. */
function otherNames({ providers }: Classifier, claim: Claim): Classified['also'] {
  return claim.actions.flatMap((each) => {
    const { name, aliases } = namesOf(providers, claim.provider.name, each);
    return [name, ...aliases].map((full) => {
      const [provider = '', ...words] = full.split(' ');
      return { provider, operation: words.join(' '), resource: each.resource };
    });
  });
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
