import { expect, test } from 'vitest';
import { exitStatus } from '../../../apps/cli/src/frame/reply.ts';
import { find, read } from '../src/files.ts';
import { readPage } from './pages.ts';

const { rows } = readPage('docs/errors.md');
const codesIn = (cell = '') => [...cell.matchAll(/`(\w+)`/g)].map(([, code]) => code);
const listed = rows.flatMap((row) => codesIn(row.Code));

test('docs/errors.md lists each code in the source, and no other', () => {
  const source = find('{packages,apps}/*/src/**/*.ts').map(read).join('\n');
  const raised = [...source.matchAll(/(?:WritError\(\s*|(?<!addIssue\(\{\s*)\bcode(?::| =) )'(\w+)'/g)];
  const ofAgents = [...read('packages/engine-api/src/agent.ts').matchAll(/'(agent_\w+)'/g)];
  const codes = new Set([...raised, ...ofAgents].map(([, code]) => code));
  expect(listed.toSorted()).toEqual([...codes].sort());
});

test('it gives each code the exit status that the command does', () => {
  const stated = (code) => Number(rows.find((row) => codesIn(row['`error.code`']).includes(code))?.Status ?? 1);
  for (const code of listed) expect(exitStatus({ ok: false, error: { code } }), code).toBe(stated(code));
});
