import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { countTokens } from 'gpt-tokenizer';
import { BUNDLE, project } from '../frame/project.ts';
import { platform } from './platform.ts';

const CHARTER = 'edition: 2\npolicy: {programs: [npm, node, sh]}\n';
const IDENTITY = '[user]\nname = Bench\nemail = bench@example.com\n[init]\ndefaultBranch = main\n';

export type Site = Awaited<ReturnType<typeof openSite>>;

/** An npm project in git, pushed to a bare repository on this disk. It depends on `left` from this registry. */
export function checkout(registry: string) {
  const manifest = { name: 'shop', version: '1.0.0', scripts: { test: 'node -e 0' }, dependencies: { left: '^1.0.0' } };
  const left = { version: '1.0.0', resolved: `${registry}/left/-/left-1.0.0.tgz` };
  const sample = project({
    'writ.yaml': CHARTER,
    'package.json': JSON.stringify(manifest),
    'package-lock.json': JSON.stringify({ lockfileVersion: 3, packages: { '': manifest, 'node_modules/left': left } }),
    '.gitignore': 'node_modules\n',
    '.npmrc': `registry=${registry}/\naudit=false\nupdate-notifier=false\n`,
  });
  const { dir: cwd, env } = sample;
  const git = (...args: string[]) => execFileSync('git', args, { cwd, env, encoding: 'utf8', stdio: 'pipe' });
  const remote = join(env.HOME, 'remote.git');
  writeFileSync(join(env.HOME, '.gitconfig'), IDENTITY);
  writeFileSync(join(env.HOME, '.npmrc'), `registry=${registry}/\n`);
  git('init', '--bare', remote);
  git('init');
  git('add', '.');
  git('commit', '--message', 'feat: add the cart');
  git('remote', 'add', 'origin', `${registry}/acme/shop.git`);
  git('remote', 'set-url', '--push', 'origin', remote);
  git('push', '--set-upstream', 'origin', 'main');
  return { ...sample, git, remote, manifest };
}

/** `writ mcp` in such a project, and a client whose user agrees to what is asked. It counts what a task costs. */
export async function openSite() {
  const github = await platform();
  const sample = checkout(github.url);
  const cost = { calls: 0, tokens: 0, approvals: 0 };
  const client = new Client({ name: 'bench', version: '1' }, { capabilities: { elicitation: { form: {} } } });
  client.setRequestHandler('elicitation/create', () => {
    cost.approvals++;
    return { action: 'accept', content: { agreed: true } };
  });
  const env = { ...sample.env, PATH: String(sample.env.PATH), GITHUB_API_URL: github.url, GH_TOKEN: 'dummy-token' };
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [BUNDLE, 'mcp'], cwd: sample.dir, env }),
  );

  /** Gives the `data` of the reply's text, which is all that the model is taken to see. */
  async function call(name: string, input: Record<string, unknown>) {
    const { content } = await client.callTool({ name, arguments: input }, { timeout: 180_000 });
    const text = content.map((part) => (part.type === 'text' ? part.text : '')).join('');
    cost.calls++;
    cost.tokens += countTokens(JSON.stringify(input)) + countTokens(text);
    const { ok, data } = JSON.parse(text);
    assert.ok(ok, text);
    return data;
  }
  async function close() {
    await client.close();
    sample[Symbol.dispose]();
    github[Symbol.dispose]();
  }
  return { call, cost, github, git: sample.git, remote: sample.remote, [Symbol.asyncDispose]: close };
}
