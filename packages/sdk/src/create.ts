import { agentCalls } from './agents/calls.ts';
import { withChecks } from './api/check.ts';
import { answer } from './api/envelope.ts';
import type { WritOptions } from './api/options.ts';
import type { RequestOf } from './api/requests.ts';
import type { Writ } from './api/writ.ts';
import { type Assembly, assemble } from './assembly/assembly.ts';
import { auditCalls } from './audit/calls.ts';
import { capabilityCalls } from './catalogue/capabilities.ts';
import { configCalls } from './catalogue/config.ts';
import { operationCalls } from './catalogue/operations.ts';
import { policyCalls } from './catalogue/policy-check.ts';
import { contractCalls } from './contract/calls.ts';
import { asShellUser } from './control/agent-shell.ts';
import { startCalls } from './control/start.ts';
import { steerCalls } from './control/steer.ts';
import { undoCalls } from './control/undo.ts';
import { laneCalls } from './lanes/calls.ts';
import { packCalls } from './packs/calls.ts';
import { inspectCalls } from './runs/inspect.ts';
import { tokenCalls } from './service/access/tokens.ts';

/** The one API behind the command line, MCP and HTTP. Nothing is read or opened until a call needs it. */
export function createWrit(options: WritOptions = {}): Writ {
  const assembly = assemble(options, async (...args) =>
    (await import('./service/triggers/announce.ts')).announce(...args),
  );
  return {
    ...callsOf(assembly),
    service: async (given) => (await import('./service/open.ts')).openService(assembly, callsOf, given),
    work(given) {
      const reply = answer(async () => (await import('./service/worker.ts')).work(assembly, given));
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
    ...policyCalls(assembly),
    ...startCalls(assembly),
    ...steerCalls(assembly),
    ...undoCalls(assembly),
    ...inspectCalls(assembly),
    ...agentCalls(assembly),
    ...laneCalls(assembly),
    ...contractCalls(assembly),
    triggers: async (request?: RequestOf<'triggers'>) =>
      (await import('./service/triggers/list.ts')).listTriggers(assembly, request),
  };
  return {
    ...withChecks(asShellUser(assembly, calls)),
    packs: withChecks(asShellUser(assembly, packCalls(assembly)), 'packs.'),
    audit: withChecks(auditCalls(assembly), 'audit.'),
    tokens: withChecks(tokenCalls(assembly), 'tokens.'),
  };
}
