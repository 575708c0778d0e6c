import { WritError } from '@writ/kernel';
import { listAgents } from '@writ/runtime';
import type { Writ } from '../api.ts';
import type { Assembly } from '../assembly.ts';
import { answer, failure } from '../envelope.ts';
import { answerWaits } from '../runs/steer.ts';

export function agentCalls(assembly: Assembly): Pick<Writ, 'agents' | 'respond'> {
  return {
    agents: () =>
      answer(async () => {
        const { parts, charter } = await assembly.project();
        return { agents: await listAgents(parts, charter) };
      }),

    async respond(request, options) {
      const { text, data, model } = request;
      if (text === undefined && data === undefined)
        return failure(new WritError('invalid', 'a response needs text, data or both'));
      const reply = { kind: 'done', output: { text: text ?? '', data, model } } as const;
      return answerWaits(assembly, request, options, { verb: 'respond', reason: 'host', answer: reply });
    },
  };
}
