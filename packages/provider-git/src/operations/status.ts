import { defineOperation } from '@writ/engine-api';
import * as z from 'zod';
import { git, tryGit, viaGit } from '../program/run.ts';

const STATES = { A: 'added', M: 'modified', T: 'modified', D: 'deleted', R: 'renamed', C: 'copied' } as const;

const file = z.object({
  path: z.string().describe("From the repository's root"),
  status: z.enum(['added', 'modified', 'deleted', 'renamed', 'copied', 'conflicted', 'untracked']),
  staged: z.boolean().describe('Some of the change is in the index'),
  from: z.string().optional().describe('The earlier path of a renamed or copied file'),
});

export const status = defineOperation({
  name: 'status',
  summary: 'Show the current repository and branch, and the files that differ from its last commit',
  params: () => z.strictObject({}),
  output: () =>
    z.object({
      clean: z.boolean().describe('Nothing is changed or untracked'),
      repo: z
        .string()
        .nullable()
        .optional()
        .describe('OWNER/NAME of the remote origin. Null if that is not on a server'),
      host: z.string().nullable().optional().describe('The server of origin, such as github.com'),
      branch: z.string().nullable().describe('Null if HEAD is detached'),
      commit: z.string().nullable().describe('Null before the first commit'),
      upstream: z.string().nullable(),
      ahead: z.int(),
      behind: z.int(),
      files: z.array(file),
    }),
  effect: 'read',
  ...viaGit,
  async perform(_, context) {
    const state = parseStatus(
      await git(context, ['status', '--porcelain=v2', '--branch', '--untracked-files=all', '-z']),
    );
    const origin = await tryGit(context, ['config', '--get', 'remote.origin.url']);
    return { ...repositoryAt(origin.stdout.trim()), ...state };
  },
});

/** An address may hold a password, so only these parts of it are given. */
function repositoryAt(address: string) {
  const url = URL.parse(address.replace(/^([^:/]{2,}):(?!\/\/)\/?/, 'ssh://$1/'));
  if (!url?.host) return { repo: null, host: null };
  return { repo: url.pathname.slice(1).replace(/(\.git)?\/*$/, ''), host: url.host };
}

/** How many fields come before the path in each kind of porcelain v2 record. */
const FIELDS: Readonly<Record<string, number>> = { '1': 8, '2': 9, u: 10, '?': 1 };

function parseStatus(text: string) {
  const headers = new Map<string, string>();
  const files: z.infer<typeof file>[] = [];
  const records = text.split('\0').values();
  for (const record of records) {
    const fields = record.split(' ');
    const [kind = '', state = ''] = fields;
    if (kind === '#') headers.set(state, fields.slice(2).join(' '));
    if (!(kind in FIELDS)) continue;
    const entry = { path: fields.slice(FIELDS[kind]).join(' '), ...stateOf(kind, state) };
    files.push(kind === '2' ? { ...entry, from: records.next().value } : entry);
  }
  const header = (name: string, none?: string) => (headers.get(name) === none ? null : (headers.get(name) ?? null));
  const [ahead = 0, behind = 0] = header('branch.ab')?.match(/\d+/g)?.map(Number) ?? [];
  return {
    clean: files.length === 0,
    branch: header('branch.head', '(detached)'),
    commit: header('branch.oid', '(initial)'),
    upstream: header('branch.upstream'),
    ahead,
    behind,
    files,
  };
}

function stateOf(kind: string, [index, tree]: string): Pick<z.infer<typeof file>, 'status' | 'staged'> {
  if (kind === '?') return { status: 'untracked', staged: false };
  if (kind === 'u') return { status: 'conflicted', staged: false };
  const staged = index !== '.';
  return { status: STATES[(staged ? index : tree) as keyof typeof STATES], staged };
}
