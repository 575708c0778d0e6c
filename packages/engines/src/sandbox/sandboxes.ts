import { mkdir, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { CommandReply, Environment, Sandbox, SpawnRequest } from '@writ/engine-api';
import { realPath } from '../file/real-path.ts';
import { type Running, start } from '../process/start.ts';
import { toEntry } from './entry.ts';
import { findRefusal } from './refusal.ts';
import { standInsFor, toConfig } from './rules.ts';
import { startWarden, type Warden } from './warden.ts';

/** Starts programs in sandboxes, each with its own rules, proxy and temporary folder. */
export function createSandboxes(userEnv: Environment): (request: SpawnRequest, rules: Sandbox) => Promise<Running> {
  const PATH = userEnv.PATH ?? '/usr/local/bin:/usr/bin:/bin';
  let hasWorked = false;

  return async (request, rules) => {
    const home = await mkdtemp(join(realPath(tmpdir()), 'writ-'));
    const scratch = join(home, 'tmp');
    let warden: Warden | undefined;
    const cleanUp = async () => {
      await warden?.dismiss();
      // A program can leave files that cannot be removed, which is no reason to lose its result.
      await rm(home, { recursive: true, force: true }).catch(() => {});
    };
    try {
      await mkdir(scratch);
      const { command, carried } = toEntry(request, rules, scratch);
      const order = {
        config: toConfig(rules, scratch),
        standIns: standInsFor(rules),
        command,
        home,
        rehearse: !hasWorked,
      };
      warden = await startWarden(order, { ...userEnv, PATH }, request);
      hasWorked = true;
      // An outermost bash whose input is a socket takes itself for a remote login, and runs ~/.bashrc.
      const env = { ...carried, PATH, SHLVL: '2' };
      const program = await start({ ...request, argv: warden.argv, env }, request.argv[0]);
      const explain = async (reply: CommandReply): Promise<CommandReply> => {
        if (reply.exitCode === 0) return reply;
        const refusal = findRefusal({
          output: `${reply.stdout}\n${reply.stderr}`,
          cwd: request.cwd,
          rules: { ...rules, write: [...rules.write, scratch] },
          refusedHosts: (await warden?.dismiss()) ?? [],
          platform: process.platform,
        });
        return refusal ? { ...reply, refusal } : reply;
      };
      return { ...program, result: program.result.then(explain).finally(cleanUp) };
    } catch (error) {
      await cleanUp();
      throw error;
    }
  };
}
