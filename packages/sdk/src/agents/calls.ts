import { WritError } from '@writ/kernel';
import { listAgents } from '@writ/runtime';
import { answer, failure } from '../api/envelope.ts';
import type { Writ } from '../api/writ.ts';
import type { Assembly } from '../assembly/assembly.ts';
import { answerWaits } from '../control/steer.ts';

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
