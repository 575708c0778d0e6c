import { git, loopback, repository } from '@writ/testbed';
import { scriptedAgents } from '@writ/testbed/agents';
import { expect, onTestFinished, test } from 'vitest';
import { startCluster } from '../../../packages/provider-kubernetes/test/cluster.ts';
import { button, card, signedIn, status } from './browser.ts';

test('a GitHub write and a Kubernetes apply are sent only once they are approved on the page', async () => {
  const cluster = await startCluster();
  onTestFinished(() => cluster.stop());
  const github = await loopback(({ method, body }) =>
    method === 'GET' ? { body: [] } : { status: 201, body: { ...body, id: 1, number: 7, html_url: 'made' } },
  );
  const { page, inspect, json, url } = await signedIn(
    {
      'writ.yaml': 'policy: {rules: [{ask: github issue create}, {ask: kubernetes apply}]}',
      'capabilities/roll.yaml': `steps:
  - {provider: github, args: issue create acme/shop, with: {title: Rolling out}}
  - provider: kubernetes
    args: apply
    with: {manifest: {apiVersion: v1, kind: ConfigMap, metadata: {name: shop}, data: {colour: green}}}`,
    },
    {},
    { GITHUB_API_URL: github.url, GH_TOKEN: 'dummy-token', KUBECONFIG: cluster.kubeconfig },
  );
  const posts = () => github.requests.filter(({ method }) => method === 'POST');
  const colour = () => cluster.kubectl('get', 'configmap/shop', '--ignore-not-found', '-ojsonpath={.data.colour}');
  await page.goto(`${url}/runs/${(await json('run', 'roll')).data.id}`);
  await card(page, 'Needs approval').getByText('Rolling out').waitFor();
  expect(posts()).toEqual([]);
  await button(page, 'Approve').click();
  await card(page, 'Needs approval')
    .getByText(/^\+.*colour.*green/)
    .waitFor();
  expect([posts().length, await colour()]).toEqual([1, '']);
  await inspect('kubernetes');
  await button(page, 'Approve').click();
  await status(page, 'succeeded');
  expect([posts().length, await colour()]).toEqual([1, 'green']);
});

test("an agent's question is answered, its work is approved by its diff, and it is given one more task", async () => {
  const { bin } = await scriptedAgents(({ prompt, history }) => {
    if (history.length === 0) return [{ tool: 'ask_person', args: { question: 'Which number?' } }, { say: 'I wait.' }];
    if (prompt.startsWith('Also')) return [{ shell: 'echo more > notes.txt' }];
    return [{ shell: `echo ${/The answer: (\d+)/.exec(prompt)[1]} > answer.txt` }, { say: 'I wrote it down.' }];
  });
  const files = {
    'writ.yaml': 'sandbox: off',
    'capabilities/fix.yaml': `steps:
  - {id: work, agent: claude, access: edit, lane: work, prompt: Write the answer down, questions: true}
  - {land: work}
  - {id: review, approve: Keep it?}`,
  };
  const PATH = `${bin}:${process.env.PATH}`;
  const { page, inspect, json, url, dir } = await signedIn(repository(files), {}, { PATH });
  const { data, error } = await json('run', 'fix');
  expect(error.code, error.message).toBe('waiting');
  await page.goto(`${url}/runs/${data.id}?step=work`);
  await card(page, 'Has a question').getByText('Which number?').waitFor();
  await page.getByRole('textbox', { name: 'Answer' }).fill('42');
  await button(page, 'Send the answer').click();
  await card(page, 'Needs approval').getByText('+42').waitFor();
  const conversation = page.getByRole('list', { name: 'Conversation' });
  await conversation.getByText('I wrote it down.').waitFor();
  expect(await conversation.innerText()).toMatch(/Write the answer down.*Which number\?.*owner answers\s+42/s);
  await page
    .getByRole('region', { name: 'Graph' })
    .getByRole('button', { name: /^succeeded work/, pressed: true })
    .waitFor();
  await inspect('agent');
  await button(page, 'Approve').click();
  await status(page, 'succeeded');

  await button(page, 'Continue').click();
  await page.getByLabel('do next').fill('Also leave a note');
  await button(page, 'Start a new run on this result').click();
  await page.getByText(`It continues run ${data.id}`).waitFor();
  await status(page, 'succeeded');
  await page.getByText(`writ/${data.id}`, { exact: true }).waitFor();
  await button(page, 'changes').click();
  await page.getByText('+more').waitFor();
  await inspect('changes');
  expect(git(dir, 'show', `writ/${data.id}:answer.txt`)).toBe('42');
});
