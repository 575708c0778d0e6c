import type { Json, StepDetail, StepView } from '@writ/sdk';
import { useState } from 'react';
import { address, get } from '../api/request.ts';
import { useData } from '../api/use-data.ts';
import { Answers } from '../approvals/answers.tsx';
import { cost, elapsed, When } from '../parts/format.tsx';
import { Problem } from '../parts/notice.tsx';
import { Badge, Mark, statusWith } from '../parts/status.tsx';
import { Facts, Params, Part, Value, visible } from '../parts/text.tsx';
import type { StepChoice } from './graph.tsx';
import { Items, itemsOf, tallyOf } from './items.tsx';
import { Log } from './log.tsx';

export function StepDetails({ run, step, now, choose }: StepChoice & { step: StepView }) {
  const [whole, setWhole] = useState<Pick<StepView, 'output' | 'action'>>();
  const [error, setError] = useState<StepView['error']>();
  const load = async () => {
    const reply = await get<StepDetail>(address(['runs', run.id, 'step'], { step: step.path }));
    setWhole(reply.data ?? undefined);
    setError(reply.error);
  };
  const { agent, outputRef } = step;
  const { action, output }: { action?: StepView['action']; output: Json } = whole ?? step;
  const isCut = !whole && (outputRef || (action && Object.keys(action.params).length === 0));
  const items = step.strategy === 'for' ? itemsOf(run.steps, run.steps.indexOf(step)) : undefined;
  const answers = run.answers?.filter((answer) => answer.step === step.path) ?? [];
  return (
    <section ref={reveal} className="card stack details" aria-label="Step">
      <div className="row top-aligned">
        <Mark status={statusWith(step.status, items?.filter(({ status }) => status === 'failed').length)} />
        <h2 className="grow">{visible(step.label)}</h2>
        <button type="button" className="plain" aria-label="Close the step" onClick={() => choose(step.path)}>
          ✕
        </button>
      </div>
      <Facts
        of={{
          step: <code>{visible(step.stepName ?? step.path)}</code>,
          started: step.startedAt && <When at={step.startedAt} />,
          took: elapsed(step, now) || undefined,
          tries: step.tries,
          strategy: step.strategy,
          action: action && (
            <>
              <code>{action.name}</code> <Badge>{action.effect}</Badge>
            </>
          ),
          resource: action?.resource,
          transport: step.transport,
          policy: action && <Badge>{action.verdict}</Badge>,
          surface: step.surface,
          agent: agent && `${agent.name} (${agent.detail ?? agent.reason.replace('_', ' ')})`,
          model: agent?.model && (agent.model.model ?? "the agent's default"),
          cost: agent && cost(agent.usage),
        }}
      />
      <Problem error={step.error} />
      {items && (
        <Part title={tallyOf(items)}>
          <Items of={items} choose={choose} />
        </Part>
      )}
      {answers.length > 0 && (
        <Part title="Answers">
          <Answers of={answers} />
        </Part>
      )}
      <Decisions of={step.decisions} />
      {action && Object.keys(action.params).length > 0 && (
        <Part title="Parameters">
          <Params of={action.params} />
        </Part>
      )}
      {agent && <Conversation run={run.id} step={step} />}
      {step.startedAt && (
        <Log run={run.id} step={step.path} isLive={!step.endedAt} version={`${run.status} ${step.startedAt}`} />
      )}
      {output !== null && (
        <Part title="Output">
          <Value label="Output" value={output} />
        </Part>
      )}
      {isCut && (
        <button type="button" onClick={load}>
          Show the whole step{outputRef && ` (${Math.ceil(outputRef.bytes / 1024).toLocaleString()} KiB)`}
        </button>
      )}
      <Problem error={error} />
    </section>
  );
}

/** Below what waits, or below the graph on a phone, the details of a chosen step would appear unseen. */
function reveal(section: HTMLElement | null): void {
  const top = section?.getBoundingClientRect().top ?? 0;
  if (top < 0 || top > innerHeight - 120) section?.scrollIntoView({ block: 'nearest' });
}

const SPEAKS = { prompt: 'asks for', message: 'says', question: 'asks', answer: 'answers' };

function Conversation({ run, step: { path, status, agent } }: { run: string; step: StepView }) {
  const version = `${status} ${agent?.lastMessage}`;
  const { data } = useData<StepDetail>(address(['runs', run, 'step'], { step: path }), { version });
  // The agent that mends a conflict is no step of the plan, and has only its last message.
  const last = agent?.lastMessage ? [{ kind: 'message', by: agent.name, text: agent.lastMessage } as const] : [];
  const said = data?.conversation ?? last;
  if (said.length === 0) return null;
  return (
    <Part title="Conversation">
      <ol className="stack conversation" aria-label="Conversation">
        {said.map(({ kind, by, text }, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: what was said never moves
          <li key={index} className={kind}>
            <span className="quiet small">{by ? `${by} ${SPEAKS[kind]}` : 'The task'}</span>
            <Value label={`Message ${index + 1}`} value={text} />
          </li>
        ))}
      </ol>
    </Part>
  );
}

export function Decisions({ of }: { of: readonly string[] | undefined }) {
  return (
    of && (
      <Part title="Decisions">
        <p>{of.map((reason, index) => `${index + 1}. ${reason}`).join('\n')}</p>
      </Part>
    )
  );
}
