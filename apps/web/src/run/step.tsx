import type { Json, RunView, StepView } from '@writ/sdk';
import { type ReactNode, useState } from 'react';
import { address, get } from '../api/request.ts';
import { cost, elapsed } from '../parts/format.tsx';
import { Problem } from '../parts/notice.tsx';
import { Badge, Mark } from '../parts/status.tsx';
import { Facts, Params, Value } from '../parts/text.tsx';
import { Log } from './log.tsx';

export function StepDetails({ run, step, now }: { run: RunView; step: StepView; now: number }) {
  const { action, agent, outputRef } = step;
  const [large, setLarge] = useState<Json>();
  const load = async (hash: string) => {
    const { data, error } = await get<{ value: Json }>(address(['runs', run.id, 'values', hash]));
    setLarge(data ? data.value : error?.message);
  };
  const output = large ?? step.output;
  return (
    <section ref={reveal} className="card stack details" aria-label="Step">
      <h2 className="row">
        <Mark status={step.status} />
        <span className="grow">{step.label}</span>
      </h2>
      <Facts
        of={{
          step: <code>{step.path}</code>,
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
      <Decisions of={step.decisions} />
      {action && (
        <Part title="Parameters">
          <Params of={action.params} />
        </Part>
      )}
      {step.startedAt && <Log run={run.id} step={step.path} isLive={!step.endedAt} />}
      {output !== null && (
        <Part title="Output">
          <Value label="Output" value={output} />
        </Part>
      )}
      {outputRef && large === undefined && (
        <button type="button" onClick={() => load(outputRef.hash)}>
          Show its output ({Math.ceil(outputRef.bytes / 1024).toLocaleString()} KiB)
        </button>
      )}
    </section>
  );
}

/** Below what waits, or below the graph on a phone, the details of a chosen step would appear unseen. */
function reveal(section: HTMLElement | null): void {
  if (section && section.getBoundingClientRect().top > innerHeight - 120) section.scrollIntoView({ block: 'nearest' });
}

export function RunDetails({ run }: { run: RunView }) {
  const { repo, workload, reported } = run;
  const from = Object.entries({
    repository: repo?.url,
    commit: repo?.commit,
    workload,
    'reported job': reported?.job,
    'reported actor': reported?.actor,
  }).filter((entry): entry is [string, string] => entry[1] !== undefined);
  return (
    <section className="card stack details" aria-label="Run">
      <h2>This run</h2>
      {from.length > 0 && (
        <Part title="Started from">
          <Params of={Object.fromEntries(from)} />
        </Part>
      )}
      {Object.keys(run.inputs).length > 0 && (
        <Part title="Inputs">
          <Params of={run.inputs} />
        </Part>
      )}
      {run.outputs !== null && (
        <Part title="Outputs">
          <Value label="Outputs" value={run.outputs} />
        </Part>
      )}
      {run.branches && (
        <Part title="Its work">
          <Params
            of={Object.fromEntries(
              run.branches.map(({ lane, surface, repo, take }) => [
                [repo, lane ?? surface].filter(Boolean).join(' '),
                take,
              ]),
            )}
          />
        </Part>
      )}
      <Decisions of={run.decisions} />
      <p className="quiet small">Choose a step to see its parameters, verdict, output and log.</p>
    </section>
  );
}

function Decisions({ of }: { of: readonly string[] | undefined }) {
  return (
    of && (
      <Part title="Decisions">
        <p>{of.map((reason, index) => `${index + 1}. ${reason}`).join('\n')}</p>
      </Part>
    )
  );
}

function Part({ title, children }: { title: string; children: ReactNode }) {
  return (
    <div>
      <h3>{title}</h3>
      {children}
    </div>
  );
}
