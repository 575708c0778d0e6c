import { text } from 'node:stream/consumers';
import { answerHook } from '@writ/guard';
import { defineCommand } from '../frame/command.ts';
import { ownProgram } from '../guard/open.ts';

// An installed hook takes the shorter way in main.ts.
export default defineCommand({
  args: { agent: { choices: ['claude', 'codex'], help: 'Whose hook it is' } },
  async run({ args: { agent } }, { out }) {
    const answer = await answerHook(agent, await text(process.stdin), { program: ownProgram() });
    if (answer) out.print(answer.trimEnd());
    return undefined;
  },
});
