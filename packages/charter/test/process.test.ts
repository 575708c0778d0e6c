import { scratch } from '@writ/testbed';
import { expect, test } from 'vitest';
import { childEnvironment, loadCharter, loadSecrets } from '../src/index.ts';

const charterOf = (text, files = {}) => loadCharter({ cwd: scratch({ 'writ.yaml': JSON.stringify(text), ...files }) });

test('secrets come from variables, files and programs, less one final line break', async () => {
  const secrets = { A: { env: 'TOKEN' }, B: { file: 'key' }, C: { command: 'vault read "a b"' } };
  const charter = await charterOf({ secrets }, { key: ' one\ntwo\r\n' });
  const run = async (argv) => ({ exitCode: 0, stdout: `${argv.join('|')}\n`, stderr: '' });

  expect(await loadSecrets(charter, { env: { TOKEN: 'abc' }, run })).toEqual({
    values: { A: 'abc', B: ' one\ntwo', C: 'vault|read|a b' },
    missing: {},
  });
});

test.each([
  [{ env: 'UNSET' }, 'the variable UNSET is not set'],
  [{ env: 'EMPTY' }, 'the variable EMPTY is empty'],
  [{ file: 'absent' }, 'absent: no such file or directory'],
  [{ command: ['absent'] }, 'absent is not installed'],
  [{ command: ['failing'] }, 'failing exited with status 2'],
])('%j is missing because %s', async (source, cause) => {
  const run = async ([program]) =>
    program === 'failing' ? { exitCode: 2, stdout: 'hunter2', stderr: 'hunter2' } : undefined;
  const loaded = await loadSecrets(await charterOf({ secrets: { A: source } }), { env: { EMPTY: '' }, run });

  expect(loaded.values).toEqual({});
  expect(loaded.missing.A).toMatchObject({ code: 'secret_missing', message: expect.stringContaining(cause) });
  expect(JSON.stringify(loaded)).not.toContain('hunter2');
});

test('a child gets the usual variables and the listed ones, and never a credential or a secret', async () => {
  const charter = await charterOf({ env: ['CI', 'UNSET', 'GH_TOKEN', 'SLACK'], secrets: { S: { env: 'SLACK' } } });
  const passed = { PATH: '/bin', LC_ALL: 'C', https_proxy: 'proxy', CI: '' };
  const env = { ...passed, ODD_NAME: 'x', NODE_OPTIONS: 'x', GH_TOKEN: 'x', SLACK: 'x', SSH_AUTH_SOCK: 'x' };

  expect(childEnvironment(charter, env, { withheld: ['GH_TOKEN', 'SSH_AUTH_SOCK'] })).toStrictEqual(passed);
});

test('a child gets what chooses an account or a cluster, and none of their credentials', async () => {
  const chosen = { AWS_PROFILE: 'staging', CLOUDSDK_CORE_PROJECT: 'p', ARM_SUBSCRIPTION_ID: 's', TF_WORKSPACE: 'w' };
  const credentials = { AWS_SECRET_ACCESS_KEY: 'x', ARM_CLIENT_SECRET: 'x', HELM_KUBETOKEN: 'x' };
  const paths = { HOME: '/home/me', KUBECONFIG: 'near:/far', AWS_CONFIG_FILE: '~/aws' };

  expect(
    childEnvironment(await charterOf({}), { ...chosen, ...credentials, ...paths }, { withheld: [] }),
  ).toStrictEqual({ ...chosen, ...paths, KUBECONFIG: `${process.cwd()}/near:/far`, AWS_CONFIG_FILE: '/home/me/aws' });
});
