import { execFileSync } from 'node:child_process';
import { hash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { loopback, scratch, writeFiles } from '@writ/testbed';
import { expect, test } from 'vitest';
import { stepOf } from './project.ts';
import { sandboxed } from './sandboxed.ts';

/** An agent edits a lane, and a gate then judges it in the sandbox. `home` holds the user's own files. */
async function judged(script, { home = {}, ...options } = {}) {
  const project = await sandboxed(() => [{ shell: 'touch edited' }], options);
  writeFiles(project.env.HOME, home);
  const reply = await project.run(`gates: {check: {script: ${JSON.stringify(script)}}}
steps: [{id: a, agent: codex, lane: work, access: edit, prompt: Go, gates: [check], attempts: 2}]`);
  return { ...project, reply, verdict: stepOf(reply, 'a')?.output?.verdicts[0] };
}

async function registry(files) {
  const server = await loopback(({ path }, response) => {
    const content = files(server.url)[path];
    return content ? void response.end(content) : { status: 404, body: '' };
  });
  return server;
}

const manifest = (name) => `[package]\nname = "${name}"\nversion = "1.0.0"\nedition = "2021"\n`;

test("cargo fetches a crate from the mirror in the user's settings", async () => {
  const crate = execFileSync('tar', ['-cz', 'left-1.0.0'], {
    cwd: scratch({ 'left-1.0.0/Cargo.toml': manifest('left'), 'left-1.0.0/src/lib.rs': 'pub const N: u8 = 1;' }),
  });
  const entry = { name: 'left', vers: '1.0.0', deps: [], features: {}, cksum: hash('sha256', crate) };
  const { url } = await registry((url) => ({
    '/config.json': JSON.stringify({ dl: url }),
    '/le/ft/left': JSON.stringify(entry),
    '/left/1.0.0/download': crate,
  }));
  const { reply, env } = await judged('cargo check', {
    home: {
      '.cargo/config.toml': `[source.crates-io]\nreplace-with = "own"\n[source.own]\nregistry = "sparse+${url}/"\n`,
    },
    files: {
      'Cargo.toml': `${manifest('app')}[dependencies]\nleft = "1"\n`,
      'src/lib.rs': 'pub use left::N;',
      '.gitignore': 'target\nCargo.lock\n',
    },
  });
  expect(reply.error).toBeNull();
  expect(existsSync(join(env.HOME, '.cargo/registry'))).toBe(false);
});

test("maven fetches a parent from the mirror in the user's settings", async () => {
  const id = '<groupId>g</groupId><artifactId>left</artifactId><version>1</version>';
  const pom = (body) => `<project><modelVersion>4.0.0</modelVersion>${body}<packaging>pom</packaging></project>`;
  const { url, requests } = await registry(() => ({ '/g/left/1/left-1.pom': pom(id) }));
  const mirror = `<mirror><id>own</id><mirrorOf>*</mirrorOf><url>${url}</url></mirror>`;
  // Java takes the home folder from the system, and not from HOME.
  const { reply } = await judged('mvn -B -q -s ~/.m2/settings.xml validate', {
    home: { '.m2/settings.xml': `<settings><mirrors>${mirror}</mirrors></settings>` },
    files: { 'pom.xml': pom(`<parent>${id}</parent><artifactId>app</artifactId>`) },
  });
  expect(reply.error).toBeNull();
  expect(requests[0].path).toBe('/g/left/1/left-1.pom');
});

test('npm installs a package', async () => {
  const files = { 'package.json': '{}', '.gitignore': 'node_modules\n' };
  expect((await judged('npm install --no-save left', { files })).reply.error).toBeNull();
});

test('a refused write is named, is not held against the agent, and is allowed by sandbox.write', async () => {
  const folder = join(scratch(), 'tool');
  const script = `mkdir -p ${folder}/cache`;
  const refused = await judged(script);
  expect(refused.verdict).toMatchObject({ verdict: 'cannot_evaluate', reason: 'sandbox_refused' });
  expect(refused.verdict.message).toMatch(new RegExp(`refused a write to ${folder}.*"sandbox.write"`));
  expect(JSON.stringify(refused.model.requests)).not.toContain('sandbox refused');

  const allowed = await judged(script, { charter: { sandbox: { write: [folder] } } });
  expect(allowed.reply.error).toBeNull();
  expect(existsSync(join(folder, 'cache'))).toBe(true);
});

test('sandbox.write cannot open a login', async () => {
  const { reply, model } = await judged('true', { charter: { sandbox: { write: ['~/.ssh/more'] } } });
  expect(reply.error).toMatchObject({ code: 'invalid', message: expect.stringContaining('would open') });
  expect(model.requests).toEqual([]);
});

test('a program is told which account to use, and a sandboxed one gets no login', async () => {
  const file = join(scratch({ keys: 'planted' }), 'keys');
  const env = { AWS_PROFILE: 'staging', AWS_SHARED_CREDENTIALS_FILE: file };
  const { run } = await sandboxed(() => [{ shell: 'touch edited' }], { env });
  const script = `printenv AWS_PROFILE; cat ${file} 2>/dev/null; true`;
  const reply = await run(`steps:
  - {id: before, lane: work, script: ${script}}
  - {agent: codex, lane: work, access: edit, prompt: Go}
  - {id: after, lane: work, script: ${script}}`);
  expect(['before', 'after'].map((id) => stepOf(reply, id).output.stdout)).toEqual(['staging\nplanted', '']);
});
