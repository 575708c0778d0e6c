import type { CapabilityDescription, Envelope, ErrorData, JsonObject, PlanView, RunView } from '@writ/sdk';
import { lazy, Suspense, type SyntheticEvent, use, useEffect, useRef, useState, useTransition } from 'react';
import { address, post } from '../api/request.ts';
import { MeContext } from '../api/session.ts';
import { useData } from '../api/use-data.ts';
import { Heading } from '../frame/heading.tsx';
import { navigate, runHref } from '../parts/navigation.tsx';
import { Loading, Problem } from '../parts/notice.tsx';
import { Badge } from '../parts/status.tsx';
import { Params, Part } from '../parts/text.tsx';
import { type Draft, fieldOf, initialOf, readDraft } from './draft.ts';
import { InputField } from './field.tsx';
import { Plan } from './plan.tsx';

const Prose = lazy(() => import('../parts/prose.tsx'));

/** `key` makes a second press of Run start no second run. */
type Planned = { inputs: JsonObject; reply: Envelope<PlanView>; key: string };

const PLAN_AGAIN = 'Nothing has run. Choose Plan again, and read the new plan.';

export function CapabilityPage({ name }: { name: string }) {
  const { data, error, reload } = useData<CapabilityDescription>(address(['capabilities', name]));
  return (
    <>
      <Heading title={name}>
        <Badge>{data?.origin}</Badge>
      </Heading>
      {data ? <Problem error={error} /> : <Loading error={error} />}
      {data && <Form name={name} capability={data} onStale={reload} />}
    </>
  );
}

/** It can be run only as it was planned. */
function Form({ name, capability, onStale }: { name: string; capability: CapabilityDescription; onStale(): void }) {
  const { may } = use(MeContext);
  const form = useRef<HTMLFormElement>(null);
  const steps = useRef<HTMLElement>(null);
  const [draft, setDraft] = useState<Draft>(history.state?.draft ?? {});
  const [planned, setPlanned] = useState<Planned>();
  const [problems, setProblems] = useState<readonly ErrorData[]>([]);
  const [isBusy, startWork] = useTransition();
  // Back finds it there.
  const keepDraft = () => history.replaceState({ draft }, '');
  const errorAt = (key: string) => problems.find((each) => fieldOf(each) === key);

  useEffect(() => {
    if (isBusy || problems.length === 0) return;
    const field = form.current?.querySelector<HTMLElement>('[aria-invalid=true]');
    field?.focus({ preventScroll: true });
    (field?.closest('.field') ?? form.current?.querySelector('[role=alert]'))?.scrollIntoView({ block: 'center' });
  }, [problems, isBusy]);

  // Beside a long form, the plan would appear above what is in view.
  useEffect(() => {
    if (planned && (steps.current?.getBoundingClientRect().top ?? 0) < 0) scrollTo(0, 0);
  }, [planned]);

  const plan = (event: SyntheticEvent) => {
    event.preventDefault();
    keepDraft();
    const { inputs, problems } = readDraft(capability.inputs, draft);
    setProblems(problems);
    setPlanned(undefined);
    if (problems.length > 0 || !may.run) return;
    startWork(async () => {
      const reply = await post<PlanView>(address(['plan']), { capability: name, inputs });
      if (reply.data) setPlanned({ inputs, reply, key: crypto.getRandomValues(new Uint32Array(4)).join('-') });
      else if (reply.error) setProblems(reply.error.failures ?? [reply.error]);
      onStale();
    });
  };
  const run = ({ inputs, key, reply: { data } }: Planned) =>
    startWork(async () => {
      const body = { capability: name, inputs, digest: data?.digest };
      const { data: started, error } = await post<RunView>(address(['runs']), body, { 'Idempotency-Key': key });
      if (started || !error) return started ? navigate(runHref(started.id)) : undefined;
      setProblems([error.retryable ? error : { ...error, hint: PLAN_AGAIN }]);
      if (error.retryable) return;
      setPlanned(undefined);
      onStale();
    });

  const view = planned?.reply.data;
  return (
    <div className="columns form-first">
      <form ref={form} className="card stack" onSubmit={plan} onBlur={keepDraft}>
        {capability.description && <p>{capability.description}</p>}
        <fieldset className="stack" disabled={isBusy} aria-label="Inputs">
          {Object.entries(capability.inputs).map(([key, input]) => (
            <InputField
              key={key}
              name={key}
              input={input}
              value={Object.hasOwn(draft, key) ? (draft[key] ?? '') : initialOf(input)}
              error={errorAt(key)}
              onChange={(value) => {
                setDraft({ ...draft, [key]: value });
                setPlanned(undefined);
              }}
            />
          ))}
        </fieldset>
        {problems
          .filter((each) => !Object.hasOwn(capability.inputs, fieldOf(each) ?? ''))
          .map((each) => (
            <Problem key={each.message} error={each} />
          ))}
        <div className="row submit">
          <button type="submit" className={planned?.reply.ok ? '' : 'primary'} disabled={isBusy || !may.run}>
            Plan
          </button>
          <button
            type="button"
            className={planned?.reply.ok ? 'primary' : ''}
            disabled={isBusy || !planned?.reply.ok}
            onClick={() => planned && run(planned)}
          >
            Run
          </button>
        </div>
        <p className="quiet small">
          {may.run ? 'A plan performs the reads and writes nothing.' : 'Your token can look, and cannot plan or run.'}
        </p>
      </form>
      <div className="stack">
        <section ref={steps} className="stack" aria-label="Steps" aria-live="polite" aria-busy={isBusy}>
          <h2>{view ? 'Plan' : 'Steps'}</h2>
          <Problem error={planned?.reply.error} />
          {view?.warnings.map((warning) => (
            <Problem key={warning.message} error={warning} tone="warn" />
          ))}
          {view && Object.keys(view.inputs).length > 0 && (
            <div className="card">
              <Part title="As Writ has read the form">
                <Params of={view.inputs} />
              </Part>
            </div>
          )}
          {view?.decisions && <p className="quiet">{view.decisions.join('\n')}</p>}
          <Plan steps={view?.steps ?? capability.steps} />
        </section>
        {capability.prose && (
          <section className="card" aria-label="About">
            <Suspense>
              <Prose text={capability.prose} />
            </Suspense>
          </section>
        )}
      </div>
    </div>
  );
}
