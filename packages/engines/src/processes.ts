import type { Environment, Processes } from '@writ/engine-api';
import { WritError } from '@writ/kernel';
import { stopGroup } from './process/group.ts';
import { checkRequest } from './process/request.ts';
import { type Running, start } from './process/start.ts';
import { which } from './process/which.ts';
import { createSandboxes } from './sandbox/sandboxes.ts';

export function openProcesses(env: Environment): Processes & { close(): Promise<void> } {
  const running = new Set<Running>();
  const startSandboxed = createSandboxes(env);
  return {
    which: async (program, where) => which(program, where),
    stop: stopGroup,
    async spawn(request) {
      checkRequest(request);
      const program = await (request.sandbox ? startSandboxed(request, request.sandbox) : start(request));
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
