import { startSlack } from '@writ/testbed/slack';
import { expect, test } from 'vitest';
import { project } from '../project.ts';

const CHARTER = `
triggers:
  tell:
    on: [waiting]
    capability: notify-slack
    with: {channel: deploys, text: "\${event.run.summary}", url: "\${event.run.url}"}
`;

async function workspace(files = {}, variables = {}) {
  const slack = await startSlack();
  const made = project(files, { env: { ...slack.env, WRIT_SETTLE: '1ms', ...variables } });
  const post = (channel) => made.writ.run({ operation: 'slack message post', args: [channel, 'hello'] });
  return { ...made, slack, post };
}

test("a run's text stays text in the message that says what waits and links to it", async () => {
  const { slack, writ } = await workspace({ 'writ.yaml': CHARTER });
  const words = '<!channel> @here <https://example.com|click> *bold* &lt; ${1 + 1}';
  const service = await writ.service({ url: 'https://writ.example.com' });
  const text = 'inputs: {words: {}}\nsteps: [{approve: "${inputs.words}"}]';
  const { id } = (await service.writ.run({ text, inputs: { words }, by: 'dev', actor: 'agent' })).data;
  const [summary, url] = [`inline (run ${id}, started by dev) waits: ${words}`, `https://writ.example.com/runs/${id}`];
  const elements = [
    { type: 'text', text: summary },
    { type: 'text', text: '\n' },
    { type: 'link', url },
  ];
  await expect
    .poll(slack.messages, { timeout: 20_000 })
    .toMatchObject([{ blocks: [{ elements: [{ elements }] }], mrkdwn: false, parse: 'none', link_names: false }]);
  expect((await slack.messages())[0].text).toContain(
    '&lt;!channel&gt; @here &lt;https://example.com|click&gt; *bold* &amp;lt;',
  );
});

test('with no server, the message has no link, and is sent before the Writ closes', async () => {
  const { slack, writ, run } = await workspace({ 'writ.yaml': CHARTER });
  await run('steps: [{approve: Go on?}]');
  await writ.close();
  expect(await slack.messages()).toMatchObject([{ text: expect.stringMatching(/waits: Go on\?$/) }]);
});

test.each([
  ['its reply is lost', { arrives: true }, 1],
  ['Slack breaks down after taking it', { arrives: true, reply: { body: { ok: false, error: 'internal_error' } } }, 1],
  ['it is lost on its way', { arrives: false }, 2],
])('a message is posted once when %s', async (_, fault, sent) => {
  const { slack, post } = await workspace();
  await post('deploys');
  slack.faults.push(fault);
  const { data, error } = await post('#deploys');
  expect(error).toBeNull();
  const messages = await slack.messages();
  expect([messages.length, data.outputs.ts]).toEqual([2, messages[1].ts]);
  expect(slack.requests.filter(({ method }) => method === 'POST')).toHaveLength(1 + sent);
});

test.each([
  ['absent', {}, 'not_found', 'invite the app'],
  ['deploys', { SLACK_BOT_TOKEN: '' }, 'credential_missing', 'SLACK_BOT_TOKEN'],
])('a post to %s with %o fails with a remedy', async (channel, variables, code, hint) => {
  const { error, data } = await (await workspace({}, variables)).post(channel);
  expect([error, data.unknownOutcomes]).toMatchObject([{ code, hint: expect.stringContaining(hint) }, []]);
});

test.each([
  [1, '[secret $SLACK_BOT_TOKEN]'],
  [2, 'none'],
])('under edition %i, a program whose charter lists the token prints %s', async (edition, printed) => {
  const { run } = await workspace({ 'writ.yaml': `edition: ${edition}\nenv: [SLACK_BOT_TOKEN]` });
  const { data } = await run('steps: [{run: [sh, -c, "printenv SLACK_BOT_TOKEN || echo none"]}]');
  expect(data.steps[0].output.stdout.trim()).toBe(printed);
});
