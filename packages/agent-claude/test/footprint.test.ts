import { join, relative } from 'node:path';
import { scratch } from '@writ/testbed';
import { expect, test } from 'vitest';
import { footprint } from '../src/footprint.ts';

const LOGINS = {
  '.aws/config': '[profile work]\nsso_region = eu-north-1\n',
  '.aws/sso/cache/token.json': '{}',
  '.config/gcloud/application_default_credentials.json': '{}',
};
const BEDROCK = { CLAUDE_CODE_USE_BEDROCK: '1', AWS_REGION: 'eu-west-1' };
const AWS_KEYS = { AWS_ACCESS_KEY_ID: 'id', AWS_SECRET_ACCESS_KEY: 'secret' };

/** What it is given of this environment, in a home that holds the logins of two clouds. */
function given(env, files = {}) {
  const HOME = scratch({ ...LOGINS, ...files });
  const { hosts, variables, secretVariables, read = [], state } = footprint({ HOME, ...env }, 'linux');
  const set = (names) => names.filter((name) => name in env).sort();
  const paths = [...read, ...state].map((path) => relative(HOME, path)).filter((path) => path !== '.claude');
  return { hosts, variables: set(variables), secrets: set(secretVariables), paths };
}

test.each([{}, { CLAUDE_CODE_USE_BEDROCK: '0' }])("it gets no cloud's login unless its model is there: %j", (env) => {
  expect(given({ ...env, ...AWS_KEYS, AWS_PROFILE: 'work' })).toMatchObject({ variables: [], secrets: [], paths: [] });
});

test('behind a gateway a subscription can be refreshed, and a key reaches only the gateway', () => {
  const env = { ANTHROPIC_BASE_URL: 'https://llm.example.com/v1' };
  expect(given(env).hosts).toEqual(expect.arrayContaining(['llm.example.com', 'platform.claude.com']));
  expect(given({ ...env, ANTHROPIC_API_KEY: 'key' }).hosts).toEqual(['llm.example.com']);
});

test('on Bedrock it gets the narrowest login that is set', () => {
  const token = { AWS_BEARER_TOKEN_BEDROCK: 'token' };
  expect(given({ ...BEDROCK, ...AWS_KEYS, ...token })).toMatchObject({ secrets: Object.keys(token), paths: [] });
  expect(given({ ...BEDROCK, ...AWS_KEYS })).toMatchObject({ secrets: Object.keys(AWS_KEYS), paths: [] });
  expect(given({ ...BEDROCK, ...AWS_KEYS, AWS_PROFILE: 'work' })).toEqual({
    hosts: expect.arrayContaining(['bedrock-runtime.eu-west-1.amazonaws.com', 'portal.sso.eu-north-1.amazonaws.com']),
    variables: ['AWS_PROFILE', 'AWS_REGION', 'CLAUDE_CODE_USE_BEDROCK'],
    secrets: [],
    paths: ['.aws', '.aws/sso/cache'],
  });
});

test.each([
  ['europe-west1', 'europe-west1-aiplatform.googleapis.com'],
  ['global', 'aiplatform.googleapis.com'],
  ['eu', 'aiplatform.eu.rep.googleapis.com'],
])('on Vertex in %s it reaches %s, and reads one file of gcloud', (CLOUD_ML_REGION, host) => {
  expect(given({ CLAUDE_CODE_USE_VERTEX: 'true', CLOUD_ML_REGION })).toMatchObject({
    hosts: expect.arrayContaining([host, 'oauth2.googleapis.com']),
    paths: ['.config/gcloud/application_default_credentials.json'],
  });
});

test("the user's settings can choose the platform, and broken ones choose nothing", () => {
  const hosts = (text) => given({}, { '.claude/settings.json': text }).hosts;
  expect(hosts(`\uFEFF${JSON.stringify({ env: BEDROCK })}`)).toContain('bedrock-runtime.eu-west-1.amazonaws.com');
  expect(hosts('{')).toContain('api.anthropic.com');
});

test('on macOS it may write the keychain', () => {
  const HOME = scratch();
  expect(footprint({ HOME }, 'darwin').state).toEqual([join(HOME, '.claude'), join(HOME, 'Library/Keychains')]);
});
