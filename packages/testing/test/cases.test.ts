import { existsSync, readdirSync } from 'node:fs';
import { loopback } from '@writ/testbed';
import { expect, test } from 'vitest';
import { project, tested } from './project.ts';

const TRIAGE = `
inputs: {n: {type: integer}}
steps:
  - {id: issue, provider: github, args: "issue view a/b \${inputs.n}"}
  - provider: github
    args: issue comment a/b \${inputs.n}
    with: {body: "Thanks for \${steps.issue.output.title}"}
outputs: {title: "\${steps.issue.output.title}"}
`;
const triage = (expectation, stubs = '{issue: {output: {title: Crash}}}', files = {}) =>
  tested(TRIAGE, `inputs: {n: 7}\ncases:\n  - name: one\n    stubs: ${stubs}\n    expect: ${expectation}`, files);

test('a case passes when outputs and writes are as it expects', async () => {
  const writes = '[{operation: github issue comment, resource: a/b, params: {number: 7, body: {$contains: Crash}}}]';
  expect(await triage(`{outputs: {title: Crash}, writes: ${writes}}`).results()).toEqual([
    { file: 'capabilities/it.test.yaml', name: 'one', failures: [] },
  ]);
});

test.each([
  ['{outputs: {title: Hang}}', 'outputs.title is "Crash", and should be "Hang"'],
  ['{outputs: {titel: Crash}}', 'outputs.titel is missing, and should be "Crash"'],
  ['{status: failed}', "the run's status is succeeded, and should be failed"],
  ['{error: not_found}', "the run's status is succeeded, and should be failed"],
  ['{writes: []}', 'the number of writes is 1, and should be 0'],
  ['{writes: [github issue close]}', 'writes[0] is "github issue comment a/b", and should be "github issue close"'],
  [
    '{writes: [{params: {body: {$contains: Hang}}}]}',
    'writes[0].params.body is "Thanks for Crash", and should contain "Hang"',
  ],
  ['{steps: {issue: skipped}}', 'steps.issue.status is "succeeded", and should be "skipped"'],
  ['{steps: {isue: succeeded}}', 'there is no step "isue"'],
])('expecting %s fails at that line', async (expectation, message) => {
  const [{ failures }] = await triage(expectation).results();
  expect(failures).toMatchObject([{ message, position: { file: 'capabilities/it.test.yaml', line: 5 } }]);
});

test('a read without a stub fails the case with a hint, even one that expects a failure', async () => {
  const [{ failures }] = await triage('{status: failed}', '{isue: {output: 1}}').results();
  expect(failures).toMatchObject([
    { message: 'the step issue (github issue view) has no stub', hint: expect.stringContaining('issue: {output: …}') },
    { message: 'the stub "isue" answered no step', hint: expect.stringContaining('"issue"') },
  ]);
});

test('policy is the real one: a denial comes before any step, and a question waits for yes', async () => {
  const rule = (decision) => ({ 'writ.yaml': `policy: {rules: [{${decision}: github issue comment, resource: a/*}]}` });
  expect(await triage('{error: denied, writes: []}', '{}', rule('deny')).failures()).toEqual([]);
  const cases = `
inputs: {n: 1}
stubs: {issue: {output: {title: x}}}
cases:
  - {name: asks, expect: {status: waiting, writes: []}}
  - {name: yes, yes: true, expect: {writes: [github issue comment]}}`;
  expect(await tested(TRIAGE, cases, rule('ask')).failures()).toEqual([]);
  expect(await tested(TRIAGE, cases.replaceAll('name:', 'actor: agent, name:')).failures()).toEqual([]);
});

test('stubs answer by item, by round and by attempt', async () => {
  const capability = `
steps:
  - {id: each, for: [a, b, c], continueOnError: true, steps: [{id: look, provider: files, args: "read \${item}"}]}
  - id: rounds
    strategy: {name: loop, until: "steps.count.output.stdout == 'enough'", max: 5}
    steps: [{id: count, run: count}]
  - {id: flaky, run: flaky, retry: {attempts: 3, delay: 1h}}
outputs: {each: "\${steps.each.output}", flaky: "\${steps.flaky.output.stdout}"}`;
  const cases = `
cases:
  - name: all
    stubs:
      look: {output: any}
      each[1]/look: {output: second}
      each[2]/look: {error: not_found}
      count@3: {output: {stdout: enough}}
      flaky: [{output: {exitCode: 1}}, {error: timeout}, {output: {stdout: at last}}]
    expect:
      outputs: {each: [any, second, null], flaky: at last}
      writes: [count, count, count, flaky, flaky, flaky]
      steps: {each: succeeded, "each[2]": {error: not_found}}`;
  expect(await tested(capability, cases).failures()).toEqual([]);
});

test('time is simulated: pauses, polls and time limits take none', async () => {
  const capability = `
steps:
  - {id: pause, wait: 30d}
  - {id: poll, provider: files, args: read state, until: output.content == 'ready', every: 10m, timeout: 1h}`;
  const cases = `
cases:
  - {name: ready, stubs: {poll: [{output: {content: no}}, {output: {content: ready}}]}}
  - {name: never, stubs: {poll: {output: {content: no}}}, expect: {error: timeout}}
  - {name: slow, stubs: {poll: {output: {content: ready}, takes: 2h}}, expect: {error: timeout}}
  - {name: broken pause, stubs: {pause: {error: timeout}}, expect: {error: timeout, steps: {poll: skipped}}}`;
  expect(await tested(capability, cases).failures()).toEqual([]);
});

test('agents, gates, lands and approvals are stubbed, and nothing is started, sent or stored', async () => {
  const server = await loopback(() => ({ body: {} }));
  const capability = `
lock: one
gates: {tests: {run: touch gate}}
lanes: {setup: [touch setup]}
steps:
  - id: fix
    for: [claude, codex]
    completion: first
    agent: \${item}
    lane: \${item}
    prompt: Fix it.
    gates: [tests]
    schema: {type: object, required: [risk]}
  - {id: check, gate: tests, lane: "\${steps.fix.output.lane}"}
  - {id: merge, land: "\${steps.fix.output.lane}", gates: [tests]}
  - {id: ask, approve: "Ship \${steps.fix.output.agent}?"}
  - {run: "touch \${run.branch}", env: {KEY: "\${secrets.KEY}"}}
  - {provider: http, args: "post ${server.url}"}`;
  const cases = `
stubs:
  fix[0]: {takes: 5m, output: {data: {risk: low}}}
  fix[1]: {takes: 1m, output: {data: {risk: low}}}
  check: {}
cases:
  - name: the quicker wins
    stubs: {ask: {}}
    expect:
      writes: [agent claude, agent codex, land codex, {params: {argv: [touch, writ/test], env: {KEY: "[secret KEY]"}}}, http post]
      steps: {"fix[0]": cancelled, ask: {params: {text: Ship codex?}}}
  - {name: nobody answers, expect: {status: waiting}}
  - {name: rejected, stubs: {ask: {error: rejected}}, expect: {error: rejected}}
  - {name: red, stubs: {check: {output: {verdict: fail}}}, expect: {error: gate_failed, steps: {merge: skipped}}}
  - {name: conflict, stubs: {merge: {error: conflict}}, expect: {error: conflict}}
  - {name: bad data, stubs: {fix: {output: {data: {}}}}, expect: {error: schema_mismatch}}`;
  const charter = { 'writ.yaml': 'secrets: {KEY: {command: [touch, secret]}}' };
  const { cwd, env, failures } = tested(capability, cases, charter);
  expect(await failures()).toEqual([]);
  expect(readdirSync(cwd).sort()).toEqual(['capabilities', 'writ.yaml']);
  expect(existsSync(env.WRIT_HOME)).toBe(false);
  expect(server.requests).toEqual([]);
});

test('tests are found by name, file or folder, and a broken file fails without hiding the others', async () => {
  const { results, failures } = project({
    'capabilities/a.yaml': 'steps: [{set: {n: 1}}]',
    'capabilities/a.test.yaml': 'cases: [{name: a}]',
    'capabilities/bare.yaml': 'steps: [{set: {n: 1}}]',
    'capabilities/orphan.test.yaml': 'cases: [{name: lost}]',
    'elsewhere/b.test.yaml': 'capability: a\ncases: [{name: b}]',
    'slip.test.yaml': 'capability: a\ncases: [{name: c, expects: {}}]',
  });
  const names = async (...targets) => (await results(...targets)).map(({ name }) => name);
  expect(await names()).toEqual(['a', null]);
  expect(await names('a', 'capabilities/a.yaml', 'elsewhere')).toEqual(['a', 'b']);
  expect(await failures('slip.test.yaml')).toEqual(['unknown key "expects" in "cases[0]"']);
  await expect(results('bare')).rejects.toThrow('bare has no tests beside it');
  await expect(project({}).results()).rejects.toThrow('there is no test in');
});

test('a slip in the inputs does not pass for an expected failure', async () => {
  const cases = (expectation) =>
    tested(TRIAGE, `cases: [{name: a, inputs: {n: seven}, expect: ${expectation}}]`).failures();
  expect(await cases('{status: failed}')).toEqual([expect.stringMatching(/^the run is refused: .*"n"/)]);
  expect(await cases('{error: invalid}')).toEqual([]);
});

test('a write whose output is read is said to need a stub', async () => {
  const capability =
    'steps: [{id: made, provider: files, args: write a b}]\noutputs: {n: "${steps.made.output.bytes}"}';
  expect(await tested(capability, 'cases: [{name: a}]').failures()).toEqual([
    'the step made (files write) has no stub',
  ]);
});
