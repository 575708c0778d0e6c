import { resolve } from 'node:path';
import type { Engine, Spawn } from '@writ/engine-api';
import { realPath } from '../file/real-path.ts';
import { interruptible, withUnknownOutcome } from '../interruption.ts';

export function createCommandEngine(spawn: Spawn): Engine<'command'> {
  return {
    bind: (context) => (request) =>
      interruptible(context, async (signal) => {
        let { cwd } = context;
        if (request.cwd !== undefined) {
          cwd = realPath(resolve(cwd, request.cwd));
          context.checkPath(cwd, 'read');
        }
        const program = await spawn({
          argv: request.argv,
          cwd,
          env: { ...context.env, ...context.connection.env, ...request.env },
          signal,
          onSpawn: (group) => context.onSpawn?.(group),
          ...(request.stdin !== undefined && { stdin: request.stdin }),
          ...(context.sandbox && { sandbox: context.sandbox }),
          ...(request.log && { onOutput: (stream, text) => context.log(stream, text) }),
        });
        return program.result.catch((error) => {
          throw withUnknownOutcome(error);
        });
      }),
  };
}
