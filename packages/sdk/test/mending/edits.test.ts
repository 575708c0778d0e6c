import fc from 'fast-check';
import { expect, test } from 'vitest';
import { tracker } from '../durability/site.ts';

const CHARTER = { 'writ.yaml': 'policy: {rules: [{ask: github issue create, resource: a/asks}]}' };
const FAILS = { provider: 'files', args: 'read absent' };

const write = fc.record({
  title: fc.constantFrom('a', 'b', 'c', 'd'),
  repo: fc.constantFrom('free', 'asks'),
  nested: fc.boolean(),
});
const edit = fc.record({
  kind: fc.constantFrom('insert', 'move', 'change', 'remove'),
  at: fc.nat(),
  to: fc.nat(),
  write,
});
const scenario = fc.record({
  writes: fc.array(write, { minLength: 1, maxLength: 5 }),
  failsAt: fc.nat(),
  rounds: fc.array(fc.array(edit, { maxLength: 3 }), { minLength: 1, maxLength: 2 }),
});

function edited(steps, { kind, at, to, write }) {
  const index = at % Math.max(1, steps.length);
  const rest = steps.toSpliced(index, 1);
  if (kind === 'insert') return steps.toSpliced(index, 0, write);
  if (kind === 'change') return steps.with(index, write);
  if (kind === 'move') return rest.toSpliced(to % steps.length, 0, steps[index]);
  return rest.length > 0 ? rest : steps;
}

function textOf(writes, prefix, failsAt) {
  const steps = writes.map(({ title, repo, nested }) => {
    const step = { provider: 'github', args: `issue create a/${repo} title=${prefix}${repo}-${title}` };
    return nested ? { steps: [step] } : step;
  });
  return JSON.stringify({
    steps: failsAt === undefined ? steps : steps.toSpliced(failsAt % (steps.length + 1), 0, FAILS),
  });
}

const countOf = (list, wanted) => list.filter((each) => each === wanted).length;

test('after random edits and reloads, no write is sent more often than a version states it, and each has its own approval', async () => {
  const { writ, titles } = await tracker(CHARTER);
  let trials = 0;
  let reused = 0;
  const property = fc.asyncProperty(scenario, async ({ writes, failsAt, rounds }) => {
    const prefix = `t${++trials}-`;
    const approved = [];
    const approveAll = async (first) => {
      let reply = first;
      while (reply.error?.code === 'waiting') {
        approved.push(reply.data.waiting[0].write.params.title);
        reply = await writ.approve({ run: reply.data.id });
      }
      return reply;
    };
    const { data } = await approveAll(await writ.run({ text: textOf(writes, prefix, failsAt) }));
    expect(data.status).toBe('failed');

    const versions = [writes];
    for (const [round, edits] of rounds.entries()) {
      const isLast = round === rounds.length - 1;
      versions.push(edits.reduce(edited, versions.at(-1)));
      const request = { run: data.id, text: textOf(versions.at(-1), prefix, isLast ? undefined : failsAt + 1) };
      const sent = titles().length;
      let reply = await writ.resume(request);
      if (reply.error?.code === 'needs_confirmation') {
        expect(titles()).toHaveLength(sent);
        // The yes also answers policy, so these writes have it as their approval.
        reply = await writ.resume({ ...request, yes: true });
        approved.push(
          ...titles()
            .slice(sent)
            .filter((title) => title.includes('asks')),
        );
      }
      expect((await approveAll(reply)).data.status).toBe(isLast ? 'succeeded' : 'failed');
    }

    const sent = titles().filter((title) => title.startsWith(prefix));
    const stated = versions.map((version) => version.map(({ title, repo }) => `${prefix}${repo}-${title}`));
    for (const title of new Set([...sent, ...stated.at(-1)])) {
      expect(countOf(sent, title)).toBeLessThanOrEqual(Math.max(...stated.map((each) => countOf(each, title))));
      expect(countOf(sent, title)).toBeGreaterThanOrEqual(countOf(stated.at(-1), title));
      if (title.includes('asks')) expect(countOf(approved, title)).toBe(countOf(sent, title));
    }
    reused += (await writ.logs({ run: data.id })).data.lines.filter(({ text }) =>
      text.includes('not sent again'),
    ).length;
  });
  await fc.assert(property, { seed: 18, numRuns: Number(process.env.WRIT_FUZZ_RUNS ?? 40) });
  expect(reused).toBeGreaterThan(10);
});
