import { execFile } from 'node:child_process';
import { chmodSync } from 'node:fs';
import { promisify } from 'node:util';
import { git, repository, scratch } from '@writ/testbed';
import { expect, test } from 'vitest';
import { gitlabProvider } from '../src/index.ts';
import { gitlabStandIn, repo, TOKEN } from './support/stand-in.ts';

/** Each is a command line, and the actions that its writes must be. */
const LINES = [
  ['label create --name bug --color #ff0000', ['label ensure']],
  ['issue create --title First --description Text --label bug --yes', ['issue create']],
  ['issue note 1 --message Seen', ['issue comment']],
  ['issue close 1', ['issue close', 'issue edit']],
  ['mr create --source-branch next --target-branch main --title Next --description Why --yes', ['pr create']],
  ['mr update 1 --title Later', ['pr edit']],
  ['mr merge 1 --yes --auto-merge=false', ['pr merge']],
  ['release create v1 --ref main --notes Notes', ['release create']],
];

test('the real glab works against the stand-in, and its requests are the actions of the same names', async () => {
  const gitlab = await gitlabStandIn();
  gitlab.branch('next');
  const config = `check_update: false\ntelemetry: false\nhosts:\n  "${gitlab.host}": {api_protocol: http, api_host: "${gitlab.host}"}\n`;
  const home = scratch({ 'config.yml': config });
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    GLAB_CONFIG_DIR: home,
    GLAB_CHECK_UPDATE: 'false',
    GLAB_SEND_TELEMETRY: 'false',
    GITLAB_HOST: gitlab.host,
    GITLAB_TOKEN: TOKEN,
    GLAB_NO_PROMPT: '1',
  };
  chmodSync(`${home}/config.yml`, 0o600);
  const cwd = repository();
  git(cwd, 'remote', 'add', 'origin', `${gitlab.url}/${repo}.git`);
  const glab = async (line) =>
    (await promisify(execFile)('glab', [...line.split(' '), '--repo', repo], { cwd, env })).stdout;

  for (const [line, actions] of LINES) {
    await glab(line);
    const writes = gitlab.requests.splice(0).filter(({ method }) => method !== 'GET');
    const found = await Promise.all(
      writes.map(({ method, path, body }) =>
        gitlabProvider.classifyRequest({ method, url: gitlab.url + path, body }, gitlab),
      ),
    );
    expect(
      found.flat().map(({ operation }) => operation),
      line,
    ).toEqual(actions);
  }
  expect(JSON.parse(await glab('mr view 1 --output json'))).toMatchObject({ title: 'Later', state: 'merged' });
  expect(JSON.parse(await glab('issue list --closed --output json'))).toMatchObject([{ iid: 1, labels: ['bug'] }]);
});
