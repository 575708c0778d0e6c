import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { git, loopback } from '@writ/testbed';
import { describe, expect, test, vi } from 'vitest';
import { project, stepOf } from './project.ts';

const APPEND = { tool: 'files_append', args: { path: 'notes.txt', content: 'one\n' } };
const FILES = 'steps: [{id: a, agent: claude, access: read, prompt: Go, tools: [files *]}]';

describe('a tool call', () => {
  test("is made with Writ's credential, judged as an agent's and recorded under its step", async () => {
    const github = await loopback(({ headers }) => ({ body: { title: `asked with ${headers.authorization}` } }));
    const { run, turns, writ } = await project(
      () => [
        { tool: 'github_issue_view', args: { repo: 'acme/app', number: 7 } },
        { tool: 'github_repo_delete', args: { repo: 'acme/app' } },
        { tool: 'github_issue_view', args: { repo: 'acme/app', numbr: 7 } },
        { tool: 'github_pr_merge', args: {} },
      ],
      { env: { GITHUB_API_URL: github.url, GH_TOKEN: 'token-of-github' } },
    );
    const reply = await run(
      'steps: [{id: a, agent: other, access: read, prompt: Go, tools: [github issue *, github repo delete]}]',
      { yes: true },
    );

    expect(github.requests).toMatchObject([
      { path: '/repos/acme/app/issues/7', headers: { authorization: 'Bearer token-of-github' } },
    ]);
    expect(turns[0].results).toEqual([
      expect.stringMatching(/asked with Bearer \[secret /),
      expect.stringMatching(/^denied: /),
      expect.stringMatching(/^invalid: (?=.*needs "number")(?=.*"numbr". Did you mean "number")/s),
      expect.stringContaining('there is no tool'),
    ]);
    expect(reply.data.steps.map(({ path, operation, status }) => [path, operation, status])).toEqual([
      ['a', null, 'succeeded'],
      ['a/1', 'github issue view', 'succeeded'],
      ['a/2', 'github repo delete', 'failed'],
      ['a/3', 'github issue view', 'failed'],
    ]);
    const actions = (await writ.audit.tail()).data.events.filter(({ verdict }) => verdict);
    expect(actions.map(({ action, actor, verdict }) => `${actor} ${action} ${verdict}`)).toEqual([
      'person agent run allow',
      'agent github issue view allow',
      'agent github repo delete deny',
    ]);
  });

  test('whose result is too long keeps its end', async () => {
    const files = { 'build.log': `${'ok '.repeat(40_000)}FAIL` };
    const { run, turns } = await project(() => [{ tool: 'files_read', args: { path: 'build.log' } }], { files });
    await run(FILES);
    expect(turns[0].results[0].slice(-200)).toMatch(/ok FAIL.*bytes were cut/s);
  });

  test('that needs approval lets the agent finish its turn, and its result reaches the same conversation', async () => {
    const { run, turns, open, cwd } = await project(({ history }) =>
      history.length === 0 ? [APPEND, APPEND] : [{ say: 'Noted.' }],
    );
    const waiting = await run(FILES);
    expect(turns[0].results).toEqual([expect.stringContaining('queued'), expect.stringContaining('queued')]);
    expect(waiting.data.waiting).toMatchObject([{ step: 'a', reason: 'approval', write: { action: 'files append' } }]);
    expect(existsSync(join(cwd, 'notes.txt'))).toBe(false);

    const reply = await open().approve({ run: 'last' });
    expect(stepOf(reply, 'a').output.text).toBe('Noted.');
    expect(stepOf(reply, 'a/1').status).toBe('succeeded');
    expect(turns.slice(1)).toMatchObject([
      { history: ['Go'], prompt: expect.stringMatching(/files append .*\nsucceeded/) },
    ]);
    expect(readFileSync(join(cwd, 'notes.txt'), 'utf8')).toBe('one\n');
  });

  test("that writes in a reader's lane is among the step's changes, and is kept on the lane's branch", async () => {
    const other = { tool: 'files_write', args: { path: 'other.txt', content: 'two' } };
    const { run, writ, cwd } = await project(({ history }) => (history.length === 0 ? [APPEND, other] : []));
    const { data } = await run(FILES.replace('id: a', 'id: a, lane: work'));
    expect(data.waiting[0].message).toContain('1 more call is queued');
    const reply = await writ.resume({ run: data.id, yes: true });
    expect(stepOf(reply, 'a').output.changes).toMatchObject([{ path: 'notes.txt' }, { path: 'other.txt' }]);
    expect(git(cwd, 'show', `writ/lanes/${data.id}/work:notes.txt`)).toBe('one');
    expect(JSON.stringify(await Array.fromAsync(writ.events({ run: data.id })))).toContain('"name":"untrusted ');
  });

  test('that is rejected is not made, and the agent hears why', async () => {
    const { run, turns, writ, cwd } = await project(({ history }) => (history.length === 0 ? [APPEND] : []));
    await run(FILES);
    expect((await writ.reject({ run: 'last', note: 'not there' })).data.status).toBe('succeeded');
    expect(turns[1].prompt).toMatch(/failed: rejected: .*not there/);
    expect(existsSync(join(cwd, 'notes.txt'))).toBe(false);
  });

  test('is not repeated when its turn is cut short and taken again', async () => {
    const charter = { policy: { defaults: { agent: { write: 'allow' } } } };
    const { run, turns, writ, cwd } = await project(
      () => (turns.length === 1 ? [APPEND, { hang: true }] : [APPEND, APPEND]),
      { charter },
    );
    const stop = new AbortController();
    const running = run(FILES, {}, { signal: stop.signal });
    await vi.waitFor(() => expect(turns[0].results).toHaveLength(1), 30_000);
    stop.abort();
    expect((await running).data.status).toBe('interrupted');

    expect((await writ.resume({ run: 'last' })).data.status).toBe('succeeded');
    expect(turns[1].prompt).toContain('cut short');
    expect(readFileSync(join(cwd, 'notes.txt'), 'utf8')).toBe('one\none\n');
  });
});

test('a hand-off is a child step in the same tree, and its failure is a tool error', async () => {
  const handOff = (agent) => ({ tool: 'delegate', args: { agent, prompt: 'Write b' } });
  const moves = {
    claude: [handOff('codex'), handOff('other'), handOff('claude')],
    codex: [{ write: { 'b.txt': 'b' } }, { say: 'Wrote b.' }],
    acp: [{ exit: 3 }],
  };
  const { run, turns } = await project(({ agent }) => moves[agent]);
  const reply = await run('steps: [{id: a, agent: claude, access: edit, prompt: Go, delegate: [codex, other]}]');

  expect(turns[0].results).toEqual([
    expect.stringContaining('Wrote b.'),
    expect.stringMatching(/^agent_lost: other/),
    expect.stringMatching(/^invalid/),
  ]);
  expect(turns[1].env.WRIT_TOOLS_TOKEN).toBeUndefined();
  expect(reply.data.steps).toMatchObject([
    { path: 'a', status: 'succeeded', output: { changes: [{ path: 'b.txt' }], usage: { inputTokens: 200 } } },
    { path: 'a/1', label: 'delegate to codex', status: 'succeeded', output: { agent: 'codex', text: 'Wrote b.' } },
    { path: 'a/2', label: 'delegate to other', status: 'failed', error: { code: 'agent_lost' } },
  ]);
});

test('a hand-off that has finished is not repeated when its turn is cut short and taken again', async () => {
  const handOff = { tool: 'delegate', args: { agent: 'codex', prompt: 'Help' } };
  const { run, turns, writ } = await project(({ agent }) =>
    agent === 'codex' ? [{ say: 'Helped.' }] : turns.length < 3 ? [handOff, { hang: true }] : [handOff],
  );
  const stop = new AbortController();
  const running = run('steps: [{agent: claude, access: read, prompt: Go, delegate: [codex]}]', {}, stop);
  await vi.waitFor(() => expect(turns[0].results).toHaveLength(1), 30_000);
  stop.abort();
  await running;

  expect((await writ.resume({ run: 'last' })).data.status).toBe('succeeded');
  expect(turns.map(({ agent }) => agent)).toEqual(['claude', 'codex', 'claude']);
  expect(turns[2].results).toEqual([expect.stringContaining('Helped.')]);
});

test('a rule that asks about an agent holds for a hand-off to it, and is answered before the turn', async () => {
  const charter = { policy: { rules: [{ ask: 'agent run', resource: 'codex' }] } };
  const handOff = { tool: 'delegate', args: { agent: 'codex', prompt: 'Help' } };
  const { run, turns, writ } = await project(({ agent }) => (agent === 'claude' ? [handOff] : []), { charter });
  const { data } = await run('steps: [{agent: claude, access: edit, prompt: Go, delegate: [codex]}]');
  expect(data.waiting).toMatchObject([{ reason: 'approval', write: { resource: 'codex' } }]);
  expect(turns).toEqual([]);

  expect((await writ.approve({ run: 'last', by: 'reviewer' })).data.status).toBe('succeeded');
  const { events } = (await writ.audit.tail()).data;
  expect(events.find(({ resource }) => resource === 'codex')).toMatchObject({ actor: 'agent', approvedBy: 'reviewer' });
});
