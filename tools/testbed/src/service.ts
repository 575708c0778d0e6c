import { type ChildProcess, type SpawnOptions, spawn } from 'node:child_process';
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

export const NOBODY = 65534;

export interface Service {
  /** Ends it with no clean shutdown, and starts it again on the same port and files. */
  restart(): Promise<void>;
  stop(): Promise<void>;
}

/** Starts a server and waits until `probe` no longer throws. `stop` removes `dir`. */
export async function keep(
  [program = '', ...args]: readonly string[],
  options: SpawnOptions,
  { dir, signal, probe }: { dir: string; signal: NodeJS.Signals; probe(): unknown },
): Promise<Service> {
  const start = async () => {
    const started = spawn(program, args, { ...options, stdio: 'ignore' });
    await once(started, 'spawn');
    for (const giveUpAt = Date.now() + 60_000; ; ) {
      await sleep(300);
      try {
        await probe();
        return started;
      } catch (cause) {
        if (started.exitCode === null && Date.now() < giveUpAt) continue;
        await end(started, signal);
        throw new Error(`${program} did not start`, { cause });
      }
    }
  };
  let child = await start();
  return {
    async restart() {
      await end(child, signal);
      child = await start();
    },
    async stop() {
      await end(child, signal);
      rmSync(dir, { recursive: true, force: true, maxRetries: 3 });
    },
  };
}

export async function end(child: ChildProcess, signal: NodeJS.Signals): Promise<void> {
  if (child.kill(signal)) await once(child, 'exit');
}
