import { type CommandReply, defineOperation, defineProvider, type Provider } from '@writ/engine-api';
import { WritError } from '@writ/kernel';
import * as z from 'zod';

const TAIL_LINES = 10;
const TAIL_CHARACTERS = 2000;
/** How a shell or a wrapper reports that its program died of SIGINT, SIGQUIT, SIGABRT, SIGKILL, SIGSEGV or SIGTERM. */
const KILLED = new Set([130, 131, 134, 137, 139, 143]);

const run = defineOperation({
  name: 'run',
  summary: 'Run a program, with no shell',
  params: z.strictObject({
    argv: z.array(z.string()).min(1).describe('The program and its arguments'),
    env: z.record(z.string(), z.string()).optional().describe('Variables to add to its environment'),
    stdin: z.string().optional().describe('Text for its standard input'),
    cwd: z.string().optional().describe("The folder to run in, relative to the step's directory"),
  }),
  positionals: ['argv'],
  output: z.object({ exitCode: z.int(), stdout: z.string(), stderr: z.string() }),
  effect: 'write',
  transport: 'command',
  why: 'It is a program',
  raw: true,
  commandLine: { words: 'argv', input: 'stdin', variables: 'env' },
  resource: ({ argv }) => argv[0],
  reach: ({ argv, env = {}, stdin = '', cwd }) => ({ argv, variables: Object.keys(env), env, input: stdin, cwd }),
  async perform({ argv, env = {}, stdin = '', cwd }, { call }) {
    const { refusal, ...reply } = await call({ argv, env, stdin, ...(cwd !== undefined && { cwd }), log: true });
    if (reply.exitCode === 0) return reply;
    const ending = `${argv[0]} exited with status ${reply.exitCode}`;
    const details = { status: reply.exitCode, output: reply, mayHaveWritten: KILLED.has(reply.exitCode) };
    if (refusal)
      throw new WritError('sandbox_refused', `${ending}: ${refusal.message}`, { ...details, hint: refusal.hint });
    const words = lastWords(reply);
    throw new WritError('exit_status', `${ending}${words && `: ${words}`}`, details);
  },
});

export const commandProvider: Provider = defineProvider({ name: 'command', summary: 'Programs', operations: [run] });

/** Whole lines only: a cut within one could leave part of a secret, which masking would no longer know. */
function lastWords({ stderr }: CommandReply): string {
  const text = stderr.trimEnd();
  const lines = text.slice(-TAIL_CHARACTERS).split('\n');
  if (text.length > TAIL_CHARACTERS) lines.shift();
  return lines.slice(-TAIL_LINES).join('\n').trim();
}
