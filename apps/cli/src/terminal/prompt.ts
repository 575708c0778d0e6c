import { createInterface } from 'node:readline/promises';

/**
 * Asks on the terminal until the answer is one of `choices` or its first letter. An empty answer, Ctrl-C and the end
 * of input choose nothing.
 */
export async function choose<const Choice extends string>(
  question: string,
  choices: readonly Choice[],
  signal: AbortSignal,
): Promise<Choice | undefined> {
  const reader = createInterface({ input: process.stdin, output: process.stderr });
  const closed = new AbortController();
  reader.once('close', () => closed.abort());
  const stop = AbortSignal.any([signal, closed.signal]);
  const text = `${question} ${choices.map((choice) => `[${choice[0]}]${choice.slice(1)}`).join(', ')}: `;
  try {
    for (;;) {
      const answer = (await reader.question(text, { signal: stop })).trim().toLowerCase();
      const chosen = choices.find((choice) => answer === choice || answer === choice[0]);
      if (chosen || !answer) return chosen;
    }
  } catch (error) {
    if ((error as Error).name !== 'AbortError') throw error;
    return undefined;
  } finally {
    reader.close();
  }
}
