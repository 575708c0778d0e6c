import { readFileSync, writeFileSync } from 'node:fs';
import { answerHook } from '@writ/guard';

/** `writ guard hook AGENT`. It uses no stream, since loading those takes longer than judging a harmless line. */
export async function runHook(agent: string, program: string): Promise<never> {
  // Any other failing status lets the call run.
  process.on('uncaughtException', (error) => {
    writeFileSync(2, `Writ's guard failed, so this call was not run: ${error.message}\n`);
    process.exit(2);
  });
  const answer = await answerHook(agent, readFileSync(0, 'utf8'), { program });
  if (answer) writeFileSync(1, answer);
  process.exit(0);
}
