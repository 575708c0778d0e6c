import { WritError } from '@writ/kernel';
import { describe, expect, test } from 'vitest';
import * as z from 'zod';
import { PROVIDERS } from '../../sdk/src/assembly/built-in.ts';
import { providerChecks } from '../src/index.ts';

const workload = { kind: 'deployment', name: 'api' };
const EXAMPLES = {
  files: { 'terraform set-attribute': { value: 1 }, 'codeowners add-owner': { owner: '@acme/team' } },
  git: { draft: { base: 'main' }, propose: { commit: 'a'.repeat(40) } },
  github: { api: { method: 'GET', path: '/user' }, graphql: { document: '{ viewer { login } }' } },
  gitea: { api: { method: 'GET', path: '/user' } },
  gitlab: {
    api: { method: 'GET', path: '/user' },
    'comment list': { on: 'pr' },
    'comment ensure': { on: 'pr' },
    'run rerun': { failed: true },
  },
  kubernetes: {
    apply: { manifest: { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'settings' } } },
    stale: { manifest: { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'settings' } } },
    ...Object.fromEntries(
      ['get', 'delete', 'scale', 'rollout status', 'rollout restart', 'rollout undo'].map((name) => [name, workload]),
    ),
  },
};

describe.each(PROVIDERS)('$name', (provider) => {
  for (const { name, run } of providerChecks(provider, { examples: EXAMPLES[provider.name] })) test(name, run);
});

const row = {
  name: 'view',
  summary: 'Show a thing',
  why: 'It has a REST API.',
  params: z.strictObject({ id: z.string() }),
  output: z.object({}),
  effect: 'read',
  transport: 'rest',
  perform: ({ id }, { call }) => call({ method: 'GET', url: `/things/${encodeURIComponent(id)}` }),
};
const withRow = (changes) => ({ operations: [{ ...row, ...changes }] });

async function faultsOf(changes) {
  const checks = providerChecks({ name: 'things', summary: 'Things', operations: [row], ...changes });
  const results = await Promise.allSettled(checks.map(({ run }) => run()));
  return results.flatMap(({ reason }) => reason?.message ?? []);
}

test('a sound provider has no fault', async () => {
  expect(await faultsOf({})).toEqual([]);
});

test.each([
  ['is there twice', { operations: [row, { ...row }] }],
  ['ignores unknown parameters', withRow({ params: z.object({ id: z.string() }) })],
  ['which is no parameter', withRow({ positionals: ['name'] })],
  ['has no JSON Schema', withRow({ output: z.date() })],
  ['does not say what it touches', withRow({ effect: 'write' })],
  ['needs valid parameters', withRow({ params: z.strictObject({ id: z.uuid() }) })],
  ['sends a write in perform', withRow({ perform: (_, { call }) => call({ method: 'DELETE', url: '/' }) })],
  ['sends a write in preview', withRow({ preview: (_, { call }) => call({ method: 'PUT', url: '/' }) })],
  ['is a read, and has an undo', withRow({ undo: { summary: 'forgets it', inspect: async () => [] } })],
  ['sends a write in inspect', withRow({ undo: { inspect: (_, { call }) => call({ method: 'DELETE', url: '/' }) } })],
  [
    "sends a write in its undo's before",
    withRow({ undo: { before: (_, { call }) => call({ method: 'PUT', url: '/' }) } }),
  ],
  ['although every call failed', withRow({ undo: { inspect: async () => [{ subject: 'it', state: 'undone' }] } })],
  ['succeeds although its call failed', withRow({ perform: (...args) => row.perform(...args).catch(() => null) })],
  ['throws a plain error', withRow({ perform: () => Promise.reject(new Error('no')) })],
  ['lets "id" become a query', withRow({ perform: ({ id }, { call }) => call({ method: 'GET', url: `/${id}` }) })],
  ['lets "id" become an option', withRow({ perform: ({ id }, { call }) => call({ argv: ['show', id] }) })],
  ['and a hint', { connect: () => Promise.reject(new WritError('credential_missing', 'no login')) }],
  ['holds a credential', { secretVariables: ['KEY'], programEnvironment: (env) => env }],
  ['is not destroy', { programs: { thing: () => [{ operation: 'view', effect: 'read' }] } }],
  ['classifies a request', { classifyRequest: async () => [] }],
  ['is not as it is listed', { catalogue: async () => ({ entries: [{ ...row, name: 'more' }], get() {} }) }],
])('the fault "%s" is found', async (fault, changes) => {
  expect(await faultsOf(changes)).toContainEqual(expect.stringContaining(fault));
});
