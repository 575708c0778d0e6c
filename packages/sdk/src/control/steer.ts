import { WritError } from '@writ/kernel';
import { type Answer, type RunMessage, readShown, shownPath } from '@writ/runtime';
import { numberedPath, questionOf } from '@writ/runtime/internal';
import { success } from '../api/envelope.ts';
import type { AnswerRequest, DriveOptions } from '../api/requests.ts';
import type { Writ } from '../api/writ.ts';
import type { Assembly } from '../assembly/assembly.ts';
import { dispatcherOf } from '../dispatch/choose.ts';
import { findRun, names } from '../runs/lookup.ts';
import { callerName, refuseAgent } from '../runs/session.ts';
import { answerableBy, planToApprove, refuseIfAnswered } from './approvers.ts';
import { follow } from './follow.ts';
import { resume } from './resume.ts';
import { supplyOutput } from './supply.ts';

/** The calls that move a run which exists. Whoever owns the run acts on them; with no owner, this process takes it. */
export function steerCalls(assembly: Assembly): Pick<Writ, 'resume' | 'cancel' | 'approve' | 'reject' | 'resolve'> {
  const decide =
    (kind: 'approve' | 'reject'): Writ['approve'] =>
    (request, options) =>
      answerWaits(assembly, request, options, { verb: kind, reason: 'approval', answer: { kind } });

  return {
    resume: (request, options) => resume(assembly, request, options),

    async cancel(request, options) {
      const reply = await follow(assembly, options, async () => {
        const run = await findRun(assembly, request.run);
        if (run.actor !== 'agent') refuseAgent(request, "cancel a person's run");
        if (run.status === 'succeeded' || run.status === 'failed')
          throw new WritError('invalid', `run ${run.id} has already ${run.status}`);
        const messages =
          run.status === 'cancelled' ? [] : [{ kind: 'cancel', by: callerName(assembly, request) } as const];
        return (await dispatcherOf(assembly)).deliver(run, messages, request, options);
      });
      return reply.data?.status === 'cancelled' ? success(reply.data) : reply;
    },

    approve: decide('approve'),
    reject: decide('reject'),
    async resolve(request, options) {
      const supplying = await supplyOutput(assembly, request, options);
      if (supplying) return supplying;
      const answer = request.as === 'done' ? { kind: request.as, output: request.output } : { kind: request.as };
      return answerWaits(assembly, request, options, { verb: 'resolve', reason: 'in_doubt', answer });
    },
  };
}

type Reply = { verb: string; reason: string; answer: Pick<Answer, 'kind'> };

/** Answers what is waiting now. Each answer is bound to what its step asked, so it can carry over to nothing else. */
export function answerWaits(
  assembly: Assembly,
  request: AnswerRequest,
  options: DriveOptions | undefined,
  { verb, reason, answer }: Reply,
) {
  return follow(assembly, options, async () => {
    // The host is an agent.
    if (reason !== 'host') refuseAgent(request, verb);
    const run = await findRun(assembly, request.run);
    const state = await readShown(await assembly.store(), run.id);
    const waiting = [...state.working]
      .map((node) => ({ path: node.path, wait: questionOf(state, node) }))
      .filter(({ wait }) => wait?.reason === reason);
    const paths = waiting.map(({ path }) => shownPath(path));
    const { note } = request;
    const step = request.step && numberedPath(state, request.step);
    const plan = request.plan && waiting.length > 0 ? planToApprove(state, request) : undefined;
    const { all, digest } = plan ? { all: true, digest: undefined } : request;
    if (digest !== undefined) refuseIfAnswered(state, digest);
    // A called capability may use the same id, and a whole path is then the only way to name one step.
    const matches = step !== undefined && !all && paths.includes(step) ? Object.is : names;
    const chosen = step === undefined ? waiting : waiting.filter((_, index) => matches(step, paths[index] ?? ''));
    if (chosen.length === 0) {
      const what =
        { approval: 'waiting for approval', host: 'waiting for the host' }[reason] ?? reason.replace('_', ' ');
      const hint = paths.length > 0 ? `These are: ${listed(paths)}.` : `See: writ show ${run.id}`;
      throw new WritError('invalid', `${step ? `no step "${step}"` : 'nothing'} in run ${run.id} is ${what}`, { hint });
    }
    if (chosen.length > 1 && !all) {
      throw new WritError(
        'invalid',
        `${chosen.length} steps are waiting: ${listed(chosen.map(({ path }) => shownPath(path)))}`,
        {
          hint: 'Name one, or pass --all.',
        },
      );
    }
    if (digest !== undefined && chosen.some(({ wait }) => wait?.digest !== digest)) {
      throw new WritError('conflict', 'the step now asks for something other than what was shown', {
        hint: `See: writ show ${run.id}`,
      });
    }
    const person = { by: callerName(assembly, request), groups: request.groups };
    const messages = answerableBy(state, chosen, {
      ...person,
      isRepeatable: answer.kind !== 'approve' || plan !== undefined,
    }).map(
      ({ path, wait }): RunMessage => ({
        kind: 'answer',
        step: path,
        answer: { ...answer, digest: wait?.digest ?? '', ...person, note, plan } as Answer,
      }),
    );
    return (await dispatcherOf(assembly)).deliver(run, messages, request, options);
  });
}

const listed = (paths: readonly string[]) => paths.slice(0, 10).join(', ') + (paths.length > 10 ? ', …' : '');
