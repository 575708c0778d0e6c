import { git } from '@writ/testbed';
import { describe, expect, test } from 'vitest';
import { GATE, logOf, project, stepOf, WRONG } from './project.ts';

const STEP = 'steps: [{id: a, agent: claude, access: read, prompt: Go}]';
const SUCCESS = JSON.stringify({ type: 'result', subtype: 'success', result: 'Done', usage: { output_tokens: 1 } });

describe('an agent that fails has its own code and a hint', () => {
  test.each([
    [
      'logged out',
      [{ status: 401, message: 'bad key' }],
      'agent_logged_out',
      'claude is not logged in: 401 bad key',
      'log in',
    ],
    [
      'out of quota',
      [{ print: 'Usage limit reached' }, { exit: 0 }],
      'agent_rate_limited',
      'Usage limit reached',
      'fallback',
    ],
    ['with no final event', [{ exit: 0 }], 'agent_lost', 'exited with status 0 before it had answered', 'writ resume'],
  ])('%s', async (_, moves, code, message, hint) => {
    const { run } = await project(() => moves);
    const expected = { code, message: expect.stringContaining(message), hint: expect.stringContaining(hint) };
    expect((await run(STEP)).error).toMatchObject(expected);
  });

  test.each([
    ['silent', 'sleep 60', 'claude went silent: it printed nothing for 1s'],
    ['hanging after a claim of success', `echo '${SUCCESS}'; sleep 60`, 'claimed to be done'],
  ])('%s', async (_, script, message) => {
    const claude = { command: ['sh', '-c', script], silence: '1s' };
    const { error } = await (await project(() => [], { charter: { agents: { claude } } })).run(STEP);
    expect(error).toMatchObject({ code: 'agent_silent', message: expect.stringContaining(message) });
    expect(error.hint).toContain('agents.claude.silence');
  });

  test.each([1, 2])('past its timeout, with %i attempts', async (attempts) => {
    const { run } = await project(() => [], { charter: { agents: { claude: { command: ['sh', '-c', 'sleep 60'] } } } });
    const step = `{agent: claude, access: edit, prompt: Go, gates: [right], attempts: ${attempts}, timeout: 300ms}`;
    const { error } = await run(`${GATE}\nsteps: [${step}]`);
    expect(error).toMatchObject({ code: 'timeout', message: expect.stringContaining('timed out after 300ms') });
  });

  test.each(['', ', fallback: [other]'])('absent%s, before any step has run', async (more) => {
    const { run } = await project(() => [], { only: ['codex'] });
    const reply = await run(`steps: [{id: first, set: {x: 1}}, {agent: claude, access: read, prompt: Go${more}}]`);
    expect(reply.error).toMatchObject({ code: 'agent_missing', hint: expect.stringContaining('npm install') });
    expect(stepOf(reply, 'first').status).toBe('skipped');
  });

  test('killed mid-step, which keeps its lane for a resume', async () => {
    const { run, writ, cwd, turns } = await project(({ pid }) =>
      turns.length === 1 ? [WRONG, { shell: `kill -9 ${pid}` }, { hang: true }] : [{ shell: 'cat answer.txt' }],
    );
    const reply = await run('steps: [{agent: codex, lane: work, access: edit, prompt: Go, fallback: [claude]}]');
    expect(reply.error).toMatchObject({ code: 'agent_lost', hint: expect.stringContaining(`resume ${reply.data.id}`) });
    expect(git(cwd, 'show', `writ/lanes/${reply.data.id}/work:answer.txt`)).toBe('41');
    expect((await writ.resume({ run: 'last' })).data.status).toBe('succeeded');
    expect(turns[1]).toMatchObject({ agent: 'codex', results: ['41\n'] });
  });
});

describe('fallback', () => {
  const FALLBACK = 'steps: [{id: a, agent: claude, access: read, prompt: Go, model: opus, fallback: [other, codex]}]';
  const BUSY = { status: 429, message: 'slow down' };

  test('passes over agents that are absent or refused for capacity, and chooses the model anew', async () => {
    const { run, writ, turns } = await project(({ agent }) => (agent === 'claude' ? [BUSY] : []), {
      only: ['claude', 'codex'],
    });
    const reply = await run(FALLBACK);
    expect(turns).toMatchObject([
      { agent: 'claude', model: 'opus' },
      { agent: 'codex', model: undefined },
    ]);
    expect(stepOf(reply, 'a').agent).toMatchObject({
      name: 'codex',
      reason: 'fallback',
      model: { source: 'same-family-fallback' },
    });
    expect(await logOf(writ)).toContain('claude was refused for capacity');
  });

  test.each([
    ['has done something', [{ shell: 'true' }, BUSY], 'agent_rate_limited'],
    ['is logged out', [{ status: 401, message: 'bad key' }], 'agent_logged_out'],
  ])('is not used for an agent that %s', async (_, moves, code) => {
    const { run, turns } = await project(() => moves);
    expect((await run(FALLBACK)).error.code).toBe(code);
    expect(turns).toHaveLength(1);
  });
});
