import { execFileSync } from 'node:child_process';
import { hash } from 'node:crypto';
import { cleanEnv, loopback, repository, scratch, writeFiles } from '@writ/testbed';
import { scriptedModel } from '@writ/testbed/agents';
import { onTestFinished } from 'vitest';
import { createWrit } from '../../src/index.ts';

const BRIDGE_MODEL = 'claude-bridged';

/** A repository whose agents are the real programs in the sandbox, with a scripted model and a registry on loopback. */
export async function sandboxed(script, { files = {}, env: more = {}, charter = {}, bridgeAs = 'bridge' } = {}) {
  // The bridge runs Claude's engine, and only the model that it asks for tells the two apart.
  const model = await scriptedModel((scene) =>
    script(scene.model === BRIDGE_MODEL ? { ...scene, agent: bridgeAs } : scene),
  );
  const env = cleanEnv({ ...model.env, ...more });
  const settings = `registry=${await registry()}/\naudit=false\nfund=false\nupdate-notifier=false\n`;
  writeFiles(env.HOME, { '.npmrc': settings });
  const bridge = {
    adapter: 'acp',
    command: ['env', `ANTHROPIC_MODEL=${BRIDGE_MODEL}`, 'claude-agent-acp'],
    env: Object.keys(env).filter((name) => /^(ANTHROPIC|CLAUDE|DISABLE)_/.test(name)),
    hosts: [model.host],
    state: [env.CLAUDE_CONFIG_DIR],
  };
  const codexBridge = {
    adapter: 'acp',
    command: ['env', 'CODEX_PATH=codex', 'codex-acp'],
    env: ['CODEX_HOME', 'OPENAI_API_KEY'],
    hosts: [model.host],
    state: [env.CODEX_HOME],
  };
  const agents = { [bridgeAs]: bridge, 'codex-bridge': codexBridge };
  const cwd = repository({
    ...(charter && { 'writ.yaml': JSON.stringify({ agents, ...charter }) }),
    ...files,
  });
  const writ = createWrit({ cwd, env });
  onTestFinished(() => writ.close());
  return { writ, cwd, env, model, run: (text, request) => writ.run({ text, file: 'task.yaml', ...request }) };
}

/** Serves the one package `left@2.0.0`. */
async function registry() {
  const manifest = { name: 'left', version: '2.0.0' };
  const tarball = execFileSync('tar', ['-cz', 'package'], {
    cwd: scratch({ 'package/package.json': JSON.stringify(manifest) }),
  });
  const server = await loopback(({ path }, response) => {
    if (path.endsWith('.tgz')) return void response.end(tarball);
    const dist = {
      tarball: `${server.url}/left/-/left-2.0.0.tgz`,
      integrity: `sha512-${hash('sha512', tarball, 'base64')}`,
    };
    return { body: { name: 'left', 'dist-tags': { latest: '2.0.0' }, versions: { '2.0.0': { ...manifest, dist } } } };
  });
  return server.url;
}
