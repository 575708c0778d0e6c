import type { Environment, Processes } from '@writ/engine-api';
import { WritError } from '@writ/kernel';
import { stopGroup } from './group.ts';
import { checkRequest } from './request.ts';
import { type Running, start } from './start.ts';
import { which } from './which.ts';

export function openProcesses(_env: Environment): Processes & { close(): Promise<void> } {
  const running = new Set<Running>();
  return {
    which: async (program, where) => which(program, where),
    stop: stopGroup,
    async spawn(request) {
      checkRequest(request);
      if (request.sandbox) throw new WritError('sandbox_missing', 'the sandbox is not available');
      const program = await start(request);
      const forget = () => running.delete(program);
      running.add(program);
      program.result.then(forget, forget);
      return program;
    },
    async close() {
      for (const program of running) program.end(new WritError('cancelled', 'Writ is shutting down'));
      await Promise.allSettled([...running].map((program) => program.result));
    },
  };
}
