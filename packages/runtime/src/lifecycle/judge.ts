import { realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { type Action, judge, judgePath, stricter, type Verdict } from '@writ/charter';
import type { Actor, Classified, Effect, Reach } from '@writ/engine-api';
import { type JsonObject, WritError } from '@writ/kernel';
import type { Run } from '../drive/run.ts';
import { type Found, nameOf } from '../providers/registry.ts';
import { type Claim, claimOf } from './claims.ts';
import { extentOf } from './extent.ts';

export type Judge = Pick<Run, 'parts' | 'policies' | 'credentials' | 'state'>;

export interface Question extends Found {
  readonly params: JsonObject;
  readonly actor: Actor;
  readonly directory: string;
  /** Present if `params` is not whole and checked. It names those that are not known yet, and are left out. */
  readonly awaited?: readonly string[];
  /** The program of a command line whose other words are among those. */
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
export async function judgeAction(run: Judge, question: Question): Promise<Judgement> {
  const { operation, params, actor, awaited } = question;
  const { reach, resource } = await extentOf(question);
  const claim = await claimOf(run, question.provider, reach);
  const program = reach.argv?.[0] ?? question.program;
  const own: Classified = { operation: operation.name, effect: operation.effect, resource };
  const asked = claim?.actions ?? [own];
  const actions = operation.transport === 'file' ? withRealPaths(asked, reach, question.directory) : asked;
  // What an escape hatch does is in its values. Until they are known, only the mildest reading is certain.
  const isUnread = !reach.argv && (claim ? awaited?.length && actions.some(isUnclassified) : !reach.request);
  const isOpaque = awaited && operation.raw && isUnread;
  const common = {
    actor,
    raw: operation.raw === true && operation.transport !== 'command',
    program,
    host: reach.request && URL.parse(reach.request.url)?.host,
    params,
    partial: awaited !== undefined,
  };

  const owner = claim?.provider ?? question.provider;
  const judged = actions.map((each) => {
    const name = `${owner.name} ${each.operation}`;
    const aliases = each.aliases?.map((alias) => `${owner.name} ${alias}`);
    const spelled = name === nameOf(question) ? undefined : nameOf(question);
    const { resource, effect } = isOpaque ? { ...each, effect: 'read' as const } : each;
    const verdict = verdictOn(run, { ...common, name, aliases, spelled, effect, resource });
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
        pathVerdict(run, question.directory, realPath(resolve(question.directory, path)), access),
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

/** The strictest of the run's policies decides. */
export function verdictOn(run: Judge, action: Omit<Action, 'capability'>): Verdict {
  const { capability } = run.state.start;
  return run.policies.map((policy) => judge(policy, { ...action, capability })).reduce(stricter);
}

export function pathVerdict(run: Judge, surface: string, path: string, access: 'read' | 'write'): Verdict {
  const question = { path, access, surface, reserved: [realPath(run.parts.home)] };
  return run.policies.map((policy) => judgePath(policy, question)).reduce(stricter);
}

export function denial(what: string, { reason, hint }: Verdict): WritError {
  return new WritError('denied', reason.startsWith(what) ? reason : `policy denies ${what}: ${reason}`, { hint });
}

export function describeAction({ action, resource }: Pick<Judgement, 'action' | 'resource'>): string {
  return resource ? `${action} on ${resource}` : action;
}

/** The path with its links resolved, as far as it exists. */
function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return dirname(path) === path ? path : join(realPath(dirname(path)), basename(path));
  }
}
