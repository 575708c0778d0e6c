import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createWrit } from '@writ/sdk';
import { serve } from '@writ/server';
import { cleanEnv, type Files, freePort, git, repository, scratch } from '@writ/testbed';
import { standInIssuer } from '@writ/testbed/issuers';
import { onTestFinished } from 'vitest';

export const DEPLOY = `
inputs: {version: {type: string}}
steps:
  - {id: manifest, provider: files, args: read manifest.txt}
  - {id: sure, approve: Deploy?}
outputs: {version: "\${inputs.version}", manifest: "\${steps.manifest.output.content}"}
`;

/** The variables of a GitHub Actions step, and what it has left in its files. */
export function actionsStep() {
  const dir = scratch({ summary: '', output: '' });
  const env = {
    GITHUB_ACTIONS: 'true',
    GITHUB_SERVER_URL: 'https://forge.invalid',
    GITHUB_REPOSITORY: 'acme/shop',
    GITHUB_RUN_ID: '7',
    GITHUB_ACTOR: 'ops-1',
    GITHUB_STEP_SUMMARY: join(dir, 'summary'),
    GITHUB_OUTPUT: join(dir, 'output'),
  };
  const entries = () => [...readFileSync(env.GITHUB_OUTPUT, 'utf8').matchAll(/^(.+)<<(.+)\n([\s\S]*?)\n\2$/gm)];
  return {
    env,
    summary: () => readFileSync(env.GITHUB_STEP_SUMMARY, 'utf8'),
    outputs: () => Object.fromEntries(entries().map(([, name, , value]) => [name, value])),
  };
}

/** A server that admits the jobs of one repository, which has these files in its first commit. */
export async function team(files: Files) {
  const [issuer, port, repo] = [await standInIssuer(), await freePort(), repository(files)];
  const url = `http://127.0.0.1:${port}`;
  const workload = {
    issuer: issuer.url,
    audience: url,
    claims: { repository: 'acme/shop' },
    person: 'actor',
    repos: [repo],
  };
  const cwd = scratch({ 'writ.yaml': JSON.stringify({ access: { workloads: [workload] } }) });
  const writ = createWrit({ cwd, env: cleanEnv() });
  const start = () => serve(writ, { port, graceMs: 0 });
  let server = await start();
  onTestFinished(() => server.close().then(writ.close));
  return {
    url,
    writ,
    repo,
    commit: git(repo, 'rev-parse', 'HEAD'),
    identity: issuer.jobEnv({ sub: 'repo:acme/shop', repository: 'acme/shop', actor: 'ops-1' }),
    async restart() {
      await server.close();
      server = await start();
    },
  };
}
