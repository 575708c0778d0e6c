import { readdirSync } from 'node:fs';
import { hasCode, toErrorData, WritError } from '@writ/kernel';
import { confineProgram, type Host } from './confine.ts';
import { TOOLCHAINS } from './toolchains.ts';

type Check = { readonly name: string; readonly status: 'ok' | 'warning' | 'error'; readonly detail: string };

const TIME_LIMIT_MS = 30_000;
const WRITE_IN_EACH = 'for folder; do file=$(mktemp "$folder/writ-XXXXXX") && rm "$file" || exit; done';

/**
 * Tries the sandbox, the folders that it may write, and each toolchain that the project uses.
 * Only for Writ's own packages.
 */
export async function checkSandbox(host: Host): Promise<Check[]> {
  const { charter, credentials } = host;
  if (charter.sandbox === 'off') return [{ name: 'sandbox', status: 'ok', detail: 'turned off in writ.yaml' }];
  const check = async (name: string, look: () => Promise<string>): Promise<Check> => {
    try {
      return { name, status: 'ok', detail: await look() };
    } catch (thrown) {
      const { code, message, hint } = credentials.secrets.mask(toErrorData(thrown));
      // A project that runs no agent needs no sandbox, so only a fault of writ.yaml is an error.
      return { name, status: code === 'invalid' ? 'error' : 'warning', detail: hint ? `${message}. ${hint}` : message };
    }
  };

  const sandbox = await check('sandbox', async () => {
    const folders = confined(host).sandbox?.write ?? [];
    await tryInside(host, ['sh', '-c', WRITE_IN_EACH, 'sh', ...folders]);
    return `starts, and can write ${folders.join(', ')}`;
  });
  if (sandbox.status !== 'ok') return [sandbox];

  const files = readdirSync(charter.project);
  const used = TOOLCHAINS.filter(({ marker }) => files.some((file) => marker.test(file)));
  const toolchains = used.map(({ program, versionArgument = '--version' }) =>
    check(program, async () => {
      const wrapper = files.find((file) => file === `${program}w`);
      await tryInside(host, [wrapper ? `./${wrapper}` : program, versionArgument]);
      return 'starts in the sandbox';
    }),
  );
  return [sandbox, ...(await Promise.all(toolchains))];
}

const startable = new WeakMap<object, Promise<boolean>>();

/** Whether this machine has a sandbox. One Writ tries it once. Any other fault is for the program's own start to tell. */
export function sandboxStarts(host: Host): Promise<boolean> {
  const { processes } = host.parts;
  const answer =
    startable.get(processes) ??
    tryInside(host, ['true']).then(
      () => true,
      (error) => !hasCode(error, 'sandbox_missing'),
    );
  startable.set(processes, answer);
  return answer;
}

const confined = (host: Host) => confineProgram(host, host.charter.project);

async function tryInside(host: Host, argv: readonly string[]): Promise<void> {
  const signal = AbortSignal.timeout(TIME_LIMIT_MS);
  const program = await host.parts.processes.spawn({ argv, cwd: host.charter.project, signal, ...confined(host) });
  const { exitCode, stderr, refusal } = await program.result;
  if (refusal) throw new WritError('sandbox_refused', refusal.message, { hint: refusal.hint });
  if (exitCode === 0) return;
  throw new WritError('exit_status', `${argv[0]} failed in the sandbox: ${stderr.trim().split('\n').at(-1)}`, {
    hint: 'If it works outside, name the variables that it needs under "env" in writ.yaml.',
  });
}
