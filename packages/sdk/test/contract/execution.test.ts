import { cleanEnv, scratch } from '@writ/testbed';
import { expect, onTestFinished, test } from 'vitest';
import { createWrit } from '../../src/index.ts';

const ALL = ['personas', 'skills', 'workflow-routing', 'prompt-envelope'];
const SEMANTICS = 'This describes a plan and a resolvable model, not observed execution.';
const CREDENTIAL = 'sk-planted-0123456789abcdef';
const FAMILY = 'families: {acme: {match: ["acme-*"], fast: acme-small}}';

const CHARTERS = {
  'no default': `models: {${FAMILY}}`,
  'a default': `models: {default: acme, ${FAMILY}}`,
  'a default across families': `models: {default: acme, crossFamilyFallback: true, ${FAMILY}}`,
};

const step = (keys) => `{prompt: Go, access: read, ${keys}}`;
const FILES = {
  'pack/personas/critic.md': 'Be strict.',
  'pack/skills/tidy/SKILL.md': '---\nname: tidy\ndescription: Tidies\n---\nTidy up.',
  'capabilities/plain.yaml': 'steps: [{set: {a: 1}}]',
  'capabilities/broken.yaml': 'stepz: []',
  'capabilities/asks.yaml': `steps: [${step('agent: host')}]`,
  'capabilities/persona.yaml': `steps: [${step('agent: claude, persona: critic')}]`,
  'capabilities/skilled.yaml': `steps: [${step('agent: claude, skills: [tidy]')}]`,
  'capabilities/picks.yaml': `steps: [${step('agent: auto')}]`,
  'capabilities/calls.yaml': 'steps: [{uses: persona}, {uses: asks}]',
};

/** Only the `programs` are installed. None is ever started. */
function open(charter, programs = []) {
  const PATH = scratch(Object.fromEntries(programs.map((name) => [name, '#!/bin/sh\nexit 1'])));
  const env = cleanEnv({ PATH, ANTHROPIC_API_KEY: CREDENTIAL, OPENAI_API_KEY: CREDENTIAL, GH_TOKEN: CREDENTIAL });
  const writ = createWrit({ cwd: scratch({ ...FILES, 'writ.yaml': `packs: [./pack]\n${CHARTERS[charter]}` }), env });
  onTestFinished(writ.close);
  return writ;
}

async function contract(charter, request, programs = []) {
  const reply = await open(charter, programs).resolveExecution(request);
  expect(reply).toMatchObject({ ok: true, data: { semantics: SEMANTICS, healthStatus: 'unknown' } });
  expect(reply.data.requestedStrategy).toBe(request.strategy ?? 'auto');
  expect(reply.data.degraded).toBe(reply.data.degradationReason !== null);
  expect(JSON.stringify(reply)).not.toContain(CREDENTIAL);
  return reply.data;
}

test.each([
  ['no default', { hostModel: 'acme-large', hostProvider: 'anthropic' }, ['host-model', 'acme', 'acme-large']],
  [
    'no default',
    { hostModel: 'x', hostProvider: 'acme', tier: 'fast' },
    ['same-family-fallback', 'acme', 'acme-small'],
  ],
  ['a default', { hostModel: 'x' }, ['config-error', null, null]],
  ['a default', { hostProvider: 'x' }, ['config-error', null, null]],
  ['a default across families', { hostModel: 'x', tier: 'fast' }, ['tier-default', 'acme', 'acme-small']],
  ['a default', {}, ['tier-default', 'acme', null]],
  ['no default', {}, ['config-error', null, null]],
])('with %s, the model for %j is %j', async (charter, request, expected) => {
  const { resolutionSource, family, model } = await contract(charter, request);
  expect([resolutionSource, family, model]).toEqual(expected);
});

test("with no default, the family is the first installed agent's", async () => {
  expect((await contract('no default', {}, ['codex'])).family).toBe('openai');
  expect((await contract('no default', {}, ['claude', 'codex'])).family).toBe('anthropic');
});

const DIRECT = ['host-direct', 'host-direct', []];
const PROMPT_ONLY = ['writ-prompt-only', 'prompt-only', ['prompt-envelope']];
const ORCHESTRATED = ['writ-orchestrated', 'orchestrated', ALL];
const SAME_FAMILY = ['same-family-fallback', 'orchestrated', ALL];

test.each([
  ['no default', { hostDirect: true, strategy: 'orchestrated', capability: 'absent' }, DIRECT, null],
  ['a default', { strategy: 'prompt-only' }, PROMPT_ONLY, null],
  ['a default', { strategy: 'prompt-only', hostProvider: 'acme' }, PROMPT_ONLY, 'host_model_unavailable'],
  ['no default', { strategy: 'orchestrated', capability: 'absent' }, PROMPT_ONLY, 'no_runnable_model'],
  ['a default', { capability: 'absent' }, PROMPT_ONLY, null],
  ['a default', { capability: 'absent', strategy: 'orchestrated', hostProvider: 'acme' }, PROMPT_ONLY, 'no_plan'],
  ['a default', { hostProvider: 'acme' }, SAME_FAMILY, 'host_model_unavailable'],
  ['a default across families', { hostModel: 'x' }, ORCHESTRATED, 'cross_family_fallback'],
  ['a default across families', { hostProvider: 'x' }, ORCHESTRATED, 'cross_family_fallback'],
  ['a default', { hostModel: 'acme-large', strategy: 'orchestrated' }, ORCHESTRATED, null],
  ['a default', {}, ORCHESTRATED, null],
])('with %s, %j is %j, degraded by %s', async (charter, request, mode, reason) => {
  const { executionMode, effectiveStrategy, capabilitiesActive, degradationReason } = await contract(charter, request);
  expect([executionMode, effectiveStrategy, capabilitiesActive]).toEqual(mode);
  expect(degradationReason).toBe(reason);
});

test.each([
  ['plain', []],
  ['asks', ['prompt-envelope']],
  ['persona', ['personas']],
  ['skilled', ['skills']],
  ['picks', ['workflow-routing']],
  ['calls', ['personas', 'workflow-routing', 'prompt-envelope']],
])('%s makes only %j active', async (capability, active) => {
  expect((await contract('a default', { capability })).capabilitiesActive).toEqual(active);
});

test('a broken capability gets its error, and the contract for having no plan', async () => {
  expect(await open('a default').resolveExecution({ capability: 'broken' })).toMatchObject({
    error: { code: 'invalid', position: { line: 1 } },
    data: { executionMode: 'writ-prompt-only', semantics: SEMANTICS },
  });
});

test('plan, run and show echo the contract, and null without agent steps', async () => {
  const writ = open('a default');
  const expected = { asks: (await writ.resolveExecution({ capability: 'asks' })).data, plain: null };
  for (const [capability, execution] of Object.entries(expected)) {
    const replies = [await writ.plan({ capability }), await writ.run({ capability }), await writ.show({ run: 'last' })];
    expect(replies.map(({ data }) => data.execution)).toEqual([execution, execution, execution]);
  }
});

test('a plan and a run give the contract that their host asked for', async () => {
  const writ = createWrit({ cwd: scratch({ 'capabilities/plain.yaml': 'steps: [{set: {a: 1}}]' }), env: cleanEnv() });
  onTestFinished(() => writ.close());
  const asked = { capability: 'plain', strategy: 'prompt-only', hostModel: 'claude-sonnet-4-5' };
  const { data: contract } = await writ.resolveExecution(asked);
  expect(contract).toMatchObject({ requestedStrategy: 'prompt-only', executionMode: 'writ-prompt-only' });
  expect((await writ.plan(asked)).data.execution).toEqual(contract);
  expect((await writ.run(asked)).data.execution).toEqual(contract);
  expect((await writ.run({ capability: 'plain' })).data.execution).toBeNull();
});
