import type { CommandReply } from '@writ/engine-api';
import { given, pullFilters, shape, unmarked } from '@writ/forges';
import { isCut, WritError } from '@writ/kernel';
import * as z from 'zod';
import { splitRepo } from '../rest/path.ts';
import * as field from '../table/fields.ts';
import { operation } from '../table/row.ts';

/** Only fields that `gh` has had since version 2.23. */
const FIELDS = `id number title body state isDraft url author labels headRefName headRefOid baseRefName
  createdAt updatedAt closedAt mergedAt`;
/** `gh` has no word for "all of them". */
const NO_LIMIT = 1_000_000;

type Listed = Record<'id' | 'title' | 'body' | 'state' | 'url' | 'createdAt' | 'updatedAt', string> &
  Record<'headRefName' | 'headRefOid' | 'baseRefName', string> & {
    number: number;
    isDraft: boolean;
    author: { login: string } | null;
    labels: { name: string; color: string; description: string }[];
    closedAt: string | null;
    mergedAt: string | null;
  };

export const pullList = operation(
  { transport: 'command', why: 'gh finds the repository from the working directory.' },
  {
    name: 'pr list',
    summary: 'List pull requests',
    effect: 'read',
    program: 'gh',
    positionals: ['repo'],
    params: () =>
      z.strictObject({
        repo: field.repo().optional().describe("OWNER/REPO. Default: the working directory's repository"),
        ...pullFilters(),
      }),
    output: () =>
      z.array(
        shape
          .pull()
          .omit({ id: true })
          .extend({ base: z.object({ ref: z.string() }) }),
      ),
    async perform({ repo, limit = NO_LIMIT, ...filters }, { call }) {
      const json = FIELDS.split(/\s+/).join(',');
      const flags = given({ repo: repo && splitRepo(repo).join('/'), ...filters, limit, json });
      const argv = ['gh', 'pr', 'list', ...Object.entries(flags).map(([name, value]) => `--${name}=${value}`)];
      return parse(await call({ argv })).map(inRestTerms);
    },
  },
);

function parse({ exitCode, stdout, stderr }: CommandReply): Listed[] {
  if (exitCode !== 0) throw failure(stderr.trim(), exitCode);
  if (isCut(stdout)) {
    throw new WritError('too_large', 'gh listed more pull requests than fit in its output', {
      hint: 'Give a limit, or use: writ github pulls list OWNER/REPO',
    });
  }
  try {
    return JSON.parse(stdout);
  } catch (cause) {
    throw new WritError('request_failed', 'gh pr list printed something other than JSON', { cause });
  }
}

/** The same codes as on any other transport. */
function failure(said: string, status: number): WritError {
  const causes = [
    ['not_found', /Could not resolve to a Repository|HTTP 404/],
    ['unauthorized', /HTTP 401/],
    ['rate_limited', /rate limit/i],
    ['forbidden', /HTTP 403/],
  ] as const;
  const code = causes.find(([, pattern]) => pattern.test(said))?.[0] ?? 'exit_status';
  const hint = /git remotes|not a git repository/.test(said) ? 'Name the repository as OWNER/REPO.' : undefined;
  return new WritError(code, `gh pr list failed: ${said}`, { status, hint });
}

function inRestTerms(pull: Listed) {
  return unmarked({
    node_id: pull.id,
    number: pull.number,
    title: pull.title,
    body: pull.body || null,
    state: pull.state === 'OPEN' ? 'open' : 'closed',
    draft: pull.isDraft,
    html_url: pull.url,
    user: pull.author && { login: pull.author.login.replace(/^app\/(.+)/, '$1[bot]') },
    labels: pull.labels.map(({ name, color, description }) => ({ name, color, description })),
    head: { ref: pull.headRefName, sha: pull.headRefOid },
    base: { ref: pull.baseRefName },
    created_at: pull.createdAt,
    updated_at: pull.updatedAt,
    closed_at: pull.closedAt,
    merged_at: pull.mergedAt,
  });
}
