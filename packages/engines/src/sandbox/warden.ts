import { createRequire } from 'node:module';
import type { Environment, SpawnRequest } from '@writ/engine-api';
import { onAbort } from '../interruption.ts';
import { start } from '../process/start.ts';
import { sandboxMissing } from './missing.ts';
import { STAND_INS } from './stand-ins.ts';

/**
 * The sandbox library keeps one set of rules for a whole process, and takes over its signals. So each sandbox gets
 * a process of its own, which answers with a command line and then runs the proxy until its input closes.
 * It is source text because the bundled CLI has no file to point to.
 */
const WARDEN = `${STAND_INS}
import { createRequire } from 'node:module';
import { createInterface } from 'node:readline';

const lines = createInterface({ input: process.stdin })[Symbol.asyncIterator]();
const { library, config, standIns, command, rehearse, home } = JSON.parse((await lines.next()).value);
const { SandboxManager } = createRequire(library)(library);
let letGo;
try {
  await SandboxManager.initialize(config);
  letGo = holdStandIns(standIns);
  if (rehearse) {
    const [shell, ...args] = (await SandboxManager.wrapWithSandboxArgv('true')).argv;
    const { status, stderr, error } = spawnSync(shell, args, { encoding: 'utf8', stdio: ['ignore', 'ignore', 'pipe'] });
    SandboxManager.cleanupAfterCommand();
    if (status !== 0) throw error ?? new Error(stderr);
  }
  console.log(JSON.stringify((await SandboxManager.wrapWithSandboxArgv(command)).argv));
  await lines.next();
  for (const { line } of SandboxManager.getSandboxViolationStore().getViolations()) console.log(line);
} catch (error) {
  console.error(error.message);
}
await SandboxManager.reset();
letGo?.();
// Writ may have been killed, and then nobody else clears up.
await fs.promises.rm(home, { recursive: true, force: true }).catch(() => {});
process.exit();
`;

const REFUSED_HOST = /(?<=^deny network-outbound )\S+/gm;
const PASSED_ON = /^(PATH|NODE_EXTRA_CA_CERTS|(HTTPS?|NO)_PROXY)$/i;

export interface Order {
  readonly config: object;
  /** Paths that must hold a file for as long as the sandbox runs. */
  readonly standIns: readonly string[];
  /** Shell text to run inside. */
  readonly command: string;
  /** First try an empty command, since only that tells a sandbox that cannot start from a program that fails. */
  readonly rehearse: boolean;
  /** A folder for its own use, which the sandboxed program cannot write. It is removed at the end. */
  readonly home: string;
}

export interface Warden {
  /** Runs the order's command inside the sandbox. */
  readonly argv: readonly string[];
  /** Ends it, and gives each `host:port` that its proxy turned away. */
  dismiss(): Promise<string[]>;
}

export async function startWarden(
  order: Order,
  env: Environment,
  { signal }: Pick<SpawnRequest, 'signal'>,
): Promise<Warden> {
  const { home } = order;
  const library = locateLibrary();
  const answer = Promise.withResolvers<string[]>();
  const passed = Object.entries(env).flatMap(([name, value]) => (value && PASSED_ON.test(name) ? [[name, value]] : []));
  let heard = '';
  const warden = await start({
    argv: [process.execPath, '--input-type=module', '--eval', WARDEN],
    cwd: home,
    env: { ...Object.fromEntries(passed), HOME: home, TMPDIR: home },
    interactive: true,
    onOutput(stream, text) {
      if (stream !== 'stdout' || heard.endsWith('\n')) return;
      heard += text;
      if (heard.endsWith('\n')) answer.resolve(JSON.parse(heard));
    },
  });
  warden.result.then(({ stderr }) => answer.reject(sandboxMissing(stderr.trim())), answer.reject);
  const stopListening = onAbort(signal, () => warden.end(signal?.reason));
  warden.write(`${JSON.stringify({ ...order, library })}\n`);
  return {
    argv: await answer.promise.finally(stopListening),
    dismiss() {
      warden.closeInput();
      return warden.result.then(
        ({ stdout }) => stdout.match(REFUSED_HOST) ?? [],
        () => [],
      );
    },
  };
}

function locateLibrary(): string {
  try {
    return createRequire(import.meta.url).resolve('@anthropic-ai/sandbox-runtime');
  } catch {
    throw sandboxMissing('the package @anthropic-ai/sandbox-runtime is not installed');
  }
}
