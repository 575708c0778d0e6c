import * as z from 'zod';
import { splitRepo } from '../rest/path.ts';
import * as field from '../table/fields.ts';
import { operation } from '../table/row.ts';

const DOCUMENT = `query RepositorySummary($owner: String!, $name: String!) {
  repository(owner: $owner, name: $name) {
    name nameWithOwner description url isPrivate isArchived stargazerCount forkCount pushedAt
    defaultBranchRef { name }
    primaryLanguage { name }
    issues(states: OPEN) { totalCount }
    pullRequests(states: OPEN) { totalCount }
    latestRelease { tagName }
  }
}`;

type Summary = {
  name: string;
  nameWithOwner: string;
  description: string | null;
  url: string;
  isPrivate: boolean;
  isArchived: boolean;
  stargazerCount: number;
  forkCount: number;
  pushedAt: string | null;
  defaultBranchRef: { name: string } | null;
  primaryLanguage: { name: string } | null;
  issues: { totalCount: number };
  pullRequests: { totalCount: number };
  latestRelease: { tagName: string } | null;
};

export const repoSummary = operation(
  { transport: 'graphql', why: 'One query gives what takes four REST requests.' },
  {
    name: 'repo summary',
    summary: 'Show a repository with its open issues, open pull requests and latest release',
    effect: 'read',
    positionals: ['repo'],
    params: () => z.strictObject({ repo: field.repo() }),
    output: () =>
      z.object({
        name: z.string(),
        full_name: z.string(),
        description: z.string().nullable(),
        html_url: z.string(),
        private: z.boolean(),
        archived: z.boolean(),
        default_branch: z.string().nullable(),
        language: z.string().nullable(),
        stargazers_count: z.int(),
        forks_count: z.int(),
        pushed_at: z.string().nullable(),
        open_issues_count: z.int().describe('Without pull requests'),
        open_pull_requests_count: z.int(),
        latest_release: z.object({ tag_name: z.string() }).nullable(),
      }),
    async perform({ repo }, { call }) {
      const [owner, name] = splitRepo(repo);
      const found = (await call({ document: DOCUMENT, variables: { owner, name }, writes: false }))
        .repository as Summary;
      return {
        name: found.name,
        full_name: found.nameWithOwner,
        description: found.description,
        html_url: found.url,
        private: found.isPrivate,
        archived: found.isArchived,
        default_branch: found.defaultBranchRef?.name ?? null,
        language: found.primaryLanguage?.name ?? null,
        stargazers_count: found.stargazerCount,
        forks_count: found.forkCount,
        pushed_at: found.pushedAt,
        open_issues_count: found.issues.totalCount,
        open_pull_requests_count: found.pullRequests.totalCount,
        latest_release: found.latestRelease && { tag_name: found.latestRelease.tagName },
      };
    },
  },
);
