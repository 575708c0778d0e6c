import { tokenCalls } from './access/tokens.ts';
import { agentCalls } from './agents/calls.ts';
import type { Writ, WritOptions } from './api.ts';
import { type Assembly, assemble } from './assembly.ts';
import { auditCalls } from './audit/calls.ts';
import { guarded } from './calls/guard.ts';
import { AUDIT_SHAPES, SHAPES, TOKEN_SHAPES } from './calls/shapes.ts';
import { capabilityCalls } from './catalogue/capabilities.ts';
import { configCalls } from './catalogue/config.ts';
import { operationCalls } from './catalogue/operations.ts';
import { contractCalls } from './contract/calls.ts';
import { answer } from './envelope.ts';
import { laneCalls } from './lanes/calls.ts';
import { inspectCalls } from './runs/inspect.ts';
import { startCalls } from './runs/start.ts';
import { steerCalls } from './runs/steer.ts';

/** The one API behind the command line, MCP and HTTP. Nothing is read or opened until a call needs it. */
export function createWrit(options: WritOptions = {}): Writ {
  const assembly = assemble(options);
  return {
    ...callsOf(assembly),
    service: async (given) => (await import('./service/open.ts')).openService(assembly, callsOf, given),
    work(given) {
      const reply = answer(async () => (await import('./cluster/worker.ts')).work(assembly, given));
      assembly.track(reply);
      return reply;
    },
    close: assembly.close,
  };
}

function callsOf(assembly: Assembly): Omit<Writ, 'service' | 'work' | 'close'> {
  const calls = {
    ...capabilityCalls(assembly),
    ...operationCalls(assembly),
    ...configCalls(assembly),
    ...startCalls(assembly),
    ...steerCalls(assembly),
    ...inspectCalls(assembly),
    ...agentCalls(assembly),
    ...laneCalls(assembly),
    ...contractCalls(assembly),
  };
  return {
    ...guarded(calls, SHAPES),
    audit: guarded(auditCalls(assembly), AUDIT_SHAPES),
    tokens: guarded(tokenCalls(assembly), TOKEN_SHAPES),
  };
}
