import { join } from 'node:path';
import { scratch } from '@writ/testbed';
import { expect, test } from 'vitest';
import { project } from '../project.ts';

const NAMED = '{ask: kubernetes *, approvers: [ops-1]}';
const CLOSED = `rules: [${NAMED}, {deny: command *}]`;

test.each([
  ['nobody is named', '{}', 'rules: [{ask: kubernetes *}]', []],
  ['any program may start', '{}', `rules: [${NAMED}]`, ['start any program']],
  ['some programs may start', 'policy: {programs: [node]}', `rules: [${NAMED}]`, ['start node outside']],
  ['the floor denies programs', 'policy: {rules: [{allow: command run}]}', CLOSED, []],
  ['the sandbox is off', 'sandbox: "off"', CLOSED, ['start an agent']],
  ['the home folder can be read', 'policy: {paths: {read: [~/]}}', CLOSED, ['reach files']],
  ['the floor narrows that', 'policy: {paths: {read: [~/]}}', `${CLOSED}, paths: {read: [.]}`, []],
])('a service warns of the ways round named approvers, where %s', async (_, charter, floor, ways) => {
  const WRIT_POLICY = join(scratch({ 'policy.yaml': `policy: {${floor}}` }), 'policy.yaml');
  const { writ } = project({ 'writ.yaml': charter }, { env: { WRIT_POLICY } });
  const notices = [];
  await writ.service({ onNotice: ({ message }) => notices.push(message) });
  expect(notices).toEqual(ways.map((way) => expect.stringContaining(`a caller can ${way}`)));
});
