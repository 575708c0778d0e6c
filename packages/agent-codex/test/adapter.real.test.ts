import { repository } from '@writ/testbed';
import { realAdapterContract, withRealProgram } from '@writ/testbed/agents';
import { expect, test } from 'vitest';
import { codex } from '../src/index.ts';

realAdapterContract(codex);

test("gets the repository's AGENTS.md and skills", async () => {
  const cwd = repository({
    'AGENTS.md': 'SEEN_instructions',
    '.agents/skills/release/SKILL.md': '---\nname: SEEN_skill\ndescription: Releases\n---\nSteps',
  });
  const agent = await withRealProgram(codex, () => [], { cwd });
  await agent.turn('go');
  const seen = JSON.stringify(agent.model.requests.at(-1)).match(/(?<=SEEN_)\w+/g);
  expect(seen.sort()).toEqual(['instructions', 'skill']);
});
