import { WritError } from '@writ/kernel';
import { listAgents, readShown, shownPath } from '@writ/runtime';
import { numberedPath } from '@writ/runtime/internal';
import { answer, failure } from '../api/envelope.ts';
import type { RequestOf } from '../api/requests.ts';
import type { Writ } from '../api/writ.ts';
import type { Assembly } from '../assembly/assembly.ts';
import { answerWaits } from '../control/steer.ts';
import { findRun, names } from '../runs/lookup.ts';
import { continueCall } from './continue.ts';

export function agentCalls(assembly: Assembly): Pick<Writ, 'agents' | 'respond' | 'continue'> {
  return {
    agents: () =>
      answer(async () => {
        const { parts, charter } = await assembly.project();
        return { agents: await listAgents(parts, charter) };
      }),

    continue: continueCall(assembly),

    async respond(request, options) {
      const { text, data, model } = request;
      if (text === undefined && data === undefined)
        return failure(new WritError('invalid', 'a response needs text, data or both'));
      const reply = { kind: 'done', output: { text: text ?? '', data, model } } as const;
      const reason = (await asksQuestion(assembly, request).catch(() => false)) ? 'question' : 'host';
      return answerWaits(assembly, request, options, { verb: 'respond', reason, answer: reply });
    },
  };
}

/** Whether the response is to an agent's question. With no step named, a host's turn comes first. */
async function asksQuestion(assembly: Assembly, { run, step }: RequestOf<'respond'>): Promise<boolean> {
  const state = await readShown(await assembly.store(), (await findRun(assembly, run)).id);
  const meant = step && numberedPath(state, step);
  const reasons = [...state.working].flatMap(({ path, wait }) =>
    meant === undefined || names(meant, shownPath(path)) ? wait?.reason : [],
  );
  return reasons.includes('question') && !reasons.includes('host');
}
