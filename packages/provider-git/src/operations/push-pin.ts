import { withoutLogin } from '@writ/engine-api';
import { WritError } from '@writ/kernel';
import { mustResolve, resolve } from '../program/refs.ts';
import { localTags, pushUrl, remoteRefs } from '../program/remote.ts';
import { askGit, type Context } from '../program/run.ts';
import { ALL_TAGS, deletes, parseRefspec, type Refspec } from '../refspec.ts';

export type PushParams = { remote: string; ref: string; tags?: boolean; force?: boolean };

/** A push with every name resolved. This is what an approval shows, and what is sent. */
export type PinnedPush = {
  readonly url: string;
  readonly ref: string;
  /** Null deletes the ref. */
  readonly commit: string | null;
  /** Sent in place of the commit, if the ref is an annotated tag. */
  readonly tagObject?: string;
  /** What a forced push or a delete removes. If the remote holds anything else by then, it is refused. */
  readonly replaces?: string | null;
  /** The tags that the remote lacks, with their objects. */
  readonly tags?: Readonly<Record<string, string>>;
};

export async function pinPush(params: PushParams, context: Context): Promise<PinnedPush> {
  const refspec = parseRefspec(params.ref);
  const url = await pushUrl(context, params.remote);
  const update = deletes(refspec) ? await deletion(context, url, refspec) : await sending(context, refspec);
  const forced = update.commit !== null && (params.force || refspec.forced);
  return {
    url: withoutLogin(url),
    ...update,
    ...(forced && { replaces: (await remoteRefs(context, url, [update.ref])).get(update.ref) ?? null }),
    ...(params.tags && { tags: await newTags(context, url, update.ref) }),
  };
}

async function sending(context: Context, { source, target }: Refspec): Promise<Omit<PinnedPush, 'url'>> {
  const object = await mustResolve(context, source, 'object');
  const commit = (await resolve(context, `${object}^{commit}`)) ?? object;
  const own = await askGit(context, ['rev-parse', '--quiet', '--verify', '--symbolic-full-name', source]);
  const ref = target === undefined ? own : qualified(target, own?.startsWith('refs/tags/') ? 'tags' : 'heads');
  if (!ref || (target === undefined && !/^refs\/(heads|tags|notes)\//.test(ref))) {
    throw new WritError('invalid', `"${source}" is not exactly one local branch or tag, so the push has no target`, {
      hint: `Name the branch to push to, as in ${source}:main.`,
    });
  }
  return { ref, commit, ...(object !== commit && ref.startsWith('refs/tags/') && { tagObject: object }) };
}

async function deletion(context: Context, url: string, { target = '' }: Refspec): Promise<Omit<PinnedPush, 'url'>> {
  const candidates = [qualified(target, 'heads'), qualified(target, 'tags')];
  const [match, another] = [...(await remoteRefs(context, url, candidates))].filter(([ref]) =>
    candidates.includes(ref),
  );
  if (!match) throw new WritError('not_found', `the remote has no branch or tag named "${target}"`);
  if (!another) return { ref: match[0], commit: null, replaces: match[1] };
  throw new WritError('invalid', `the remote has both a branch and a tag named "${target}"`, {
    hint: `Write :${candidates.join(' or :')}.`,
  });
}

async function newTags(context: Context, url: string, except: string): Promise<Record<string, string>> {
  const theirs = await remoteRefs(context, url, [ALL_TAGS]);
  const missing = [...(await localTags(context))].filter(([ref, sha]) => ref !== except && theirs.get(ref) !== sha);
  return Object.fromEntries(missing.map(([ref, sha]) => [ref.slice('refs/tags/'.length), sha]));
}

function qualified(name: string, kind: 'heads' | 'tags'): string {
  if (name.startsWith('refs/')) return name;
  return /^(heads|tags)\//.test(name) ? `refs/${name}` : `refs/${kind}/${name}`;
}
