import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { RunSummary } from '@writ/engine-api';
import { type JsonObject, toErrorData, WritError } from '@writ/kernel';
import {
  type Answer,
  claimRun,
  pinnedCharter,
  type RunMessage,
  readShown,
  resumeRun,
  type Started,
  shownPath,
} from '@writ/runtime';
import { readBudget } from '../agents/budget.ts';
import type { AnswerRequest, Caller, DriveOptions, Writ } from '../api.ts';
import type { Assembly, Project } from '../assembly.ts';
import { handOver } from '../cluster/client.ts';
import { success } from '../envelope.ts';
import { endServiceYes, takeIntoCare } from '../service/wards.ts';
import { callerName, follow, refuseAgent, sessionOptions } from './driving.ts';
import { findRun, names } from './lookup.ts';
import { requireProjectOf } from './moved.ts';

const POLL_MS = 50;

/** The calls that move a run which exists. Whoever owns the run acts on them; with no owner, this process takes it. */
export function steerCalls(assembly: Assembly): Pick<Writ, 'resume' | 'cancel' | 'approve' | 'reject' | 'resolve'> {
  const decide =
    (kind: 'approve' | 'reject'): Writ['approve'] =>
    (request, options) =>
      answerWaits(assembly, request, options, { verb: kind, reason: 'approval', answer: { kind } });

  return {
    resume: (request, options) =>
      follow(assembly, options, async () => {
        const run = await findRun(assembly, request.run);
        if (run.status === 'cancelled')
          throw new WritError('invalid', `run ${run.id} was cancelled, and cannot be resumed`);
        if (run.actor !== 'agent') refuseAgent(request, "resume a person's run");
        if (request.budget) refuseAgent(request, 'raise a budget');
        const budget = request.budget && readBudget(request.budget);
        const cluster = await assembly.cluster();
        if (cluster) {
          if (request.yes) refuseAgent(request, 'answer for a person');
          const orders = { yesBy: request.yes ? callerName(assembly, request) : undefined, retry: run.endedAt, budget };
          if (run.status !== 'running') return handOver(assembly, cluster, { run, orders }, options);
          // A run that is going keeps its orders, so it can be followed again and told nothing new.
          if (!request.yes && !budget) return handOver(assembly, cluster, { run }, options);
        }
        const session = !cluster && (await claim(assembly, run, request, options));
        if (session) return resumeRun(session, { retry: true, confirmed: request.yes, budget });
        throw new WritError('conflict', `run ${run.id} is live in another process`, {
          hint: `Follow it with: writ logs ${run.id} -f`,
        });
      }),

    async cancel(request, options) {
      const reply = await follow(assembly, options, async () => {
        const run = await findRun(assembly, request.run);
        if (run.actor !== 'agent') refuseAgent(request, "cancel a person's run");
        if (run.status === 'succeeded' || run.status === 'failed')
          throw new WritError('invalid', `run ${run.id} has already ${run.status}`);
        const messages =
          run.status === 'cancelled' ? [] : [{ kind: 'cancel', by: callerName(assembly, request) } as const];
        return deliver(assembly, run, messages, request, options);
      });
      return reply.data?.status === 'cancelled' ? success(reply.data) : reply;
    },

    approve: decide('approve'),
    reject: decide('reject'),
    resolve: (request, options) => {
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
    const { working } = await readShown(await assembly.store(), run.id);
    const waiting = [...working].filter(({ wait }) => wait?.reason === reason);
    const paths = waiting.map(({ path }) => shownPath(path));
    const { step, all, digest, note } = request;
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
    const by = callerName(assembly, request);
    const messages = chosen.map(
      ({ path, wait }): RunMessage => ({
        kind: 'answer',
        step: path,
        answer: { ...answer, digest: wait?.digest ?? '', by, note } as Answer,
      }),
    );
    return deliver(assembly, run, messages, request, options);
  });
}

const listed = (paths: readonly string[]) => paths.slice(0, 10).join(', ') + (paths.length > 10 ? ', …' : '');

/** Posts the messages. If the run has no owner, or loses it before they are dealt with, this process takes it over. */
async function deliver(
  assembly: Assembly,
  run: RunSummary,
  messages: readonly RunMessage[],
  caller: Caller,
  options: DriveOptions | undefined,
): Promise<Started> {
  const store = await assembly.store();
  const posted = new Set<number>();
  const post = async () => {
    for (const message of messages) posted.add(await store.post(run.id, message as JsonObject));
  };
  const cluster = await assembly.cluster();
  if (cluster) return handOver(assembly, cluster, { run, prepare: post }, options);
  const isCancel = messages[0]?.kind === 'cancel';
  // A live owner deals with the messages, whatever keeps this process from taking the run.
  const take = (status: RunSummary['status']) =>
    claim(assembly, run, caller, options, { isCancel }).catch((error) => {
      if (status !== 'running') throw error;
    });
  // Taken first, so that a call which is refused leaves no answer behind to count later.
  const taken = messages.length > 0 && (await take(run.status));
  await post().catch(async (error) => {
    if (taken) await taken.release();
    throw error;
  });
  if (taken) return resumeRun(taken);
  for (;;) {
    const isPending = (await store.inbox(run.id)).some(({ id }) => posted.has(id));
    const { status } = await findRun(assembly, run.id);
    // A cancel is not over until the work has stopped.
    const isOver = !isPending && !(isCancel && !options?.detach && (status === 'running' || status === 'interrupted'));
    if (isOver || options?.signal?.aborted || assembly.closing.aborted)
      return { id: run.id, stopped: Promise.resolve() };
    const session = await take(status);
    if (session) return resumeRun(session);
    await sleep(POLL_MS);
  }
}

async function claim(
  assembly: Assembly,
  run: RunSummary,
  caller: Caller,
  options: DriveOptions | undefined,
  { isCancel = false } = {},
) {
  // A run whose project is gone may still hold a lock, and only a cancel frees that.
  const isOrphan = isCancel && !existsSync(run.project);
  if (!isCancel) requireProjectOf(run);
  const reading = assembly.project(isOrphan ? undefined : run.project);
  const project = await (isCancel ? reading.catch((error) => asPinned(assembly, run, error)) : reading);
  const session = await claimRun(project.parts, run.id, {
    ...sessionOptions(assembly, project, caller, options),
    today: isOrphan ? undefined : project.charter,
  });
  if (session) await (assembly.served ? takeIntoCare : endServiceYes)(await assembly.store(), session);
  return session;
}

/** Stands in for a charter that cannot be read, if cancelling will start nothing that today's policy would have to judge. */
async function asPinned(assembly: Assembly, { id }: RunSummary, unreadable: unknown): Promise<Project> {
  const { start, nodes } = await readShown(await assembly.store(), id);
  if (nodes.values().some(({ item, endedAt }) => endedAt === undefined && item.kind === 'compound' && item.finally)) {
    throw new WritError(
      'invalid',
      `the run's "finally" steps need a valid charter: ${toErrorData(unreadable).message}`,
      {
        hint: `Mend what "writ config validate" reports, and then: writ cancel ${id}`,
      },
    );
  }
  return { charter: pinnedCharter(start), parts: assembly.ownParts() };
}
