import type { CapabilityDescription, Envelope, ErrorData, PlanView, RunView } from '@writ/sdk';
import { type SyntheticEvent, use, useState, useTransition } from 'react';
import { address, post } from '../api/request.ts';
import { MeContext } from '../api/session.ts';
import { useData } from '../api/use-data.ts';
import { Heading } from '../frame/heading.tsx';
import { navigate } from '../frame/navigation.tsx';
import { Loading, Problem } from '../parts/notice.tsx';
import { Badge } from '../parts/status.tsx';
import { InputField } from './field.tsx';
import { Plan } from './plan.tsx';

/** `key` makes a second press of Run start no second run. */
type Planned = { inputs: Record<string, string>; reply: Envelope<PlanView>; key: string };

/** A capability's form. It can be run only with the inputs that were planned. */
export function CapabilityPage({ name }: { name: string }) {
  const { data, error } = useData<CapabilityDescription>(address(['capabilities', name]));
  const { may } = use(MeContext);
  const [planned, setPlanned] = useState<Planned>();
  const [refusal, setRefusal] = useState<ErrorData | null>();
  const [isBusy, startWork] = useTransition();

  const plan = (event: SyntheticEvent<HTMLFormElement>) => {
    event.preventDefault();
    const given = [...new FormData(event.currentTarget)].filter(([, value]) => value !== '');
    const inputs = Object.fromEntries(given) as Planned['inputs'];
    startWork(async () => {
      const key = crypto.getRandomValues(new Uint32Array(4)).join('-');
      setPlanned({ inputs, key, reply: await post(address(['plan']), { capability: name, inputs }) });
    });
  };
  const run = ({ inputs, key }: Planned) =>
    startWork(async () => {
      const reply = await post<RunView>(address(['runs']), { capability: name, inputs }, { 'Idempotency-Key': key });
      if (reply.data) navigate(`/runs/${reply.data.id}`);
      else setRefusal(reply.error);
    });

  return (
    <>
      <Heading title={name}>
        <Badge>{data?.origin}</Badge>
      </Heading>
      {!data && <Loading error={error} />}
      {data && (
        <div className="columns form-first">
          <form className="card stack" onSubmit={plan} onChange={() => setPlanned(undefined)}>
            {data.description && <p>{data.description}</p>}
            <fieldset className="stack" disabled={isBusy} aria-label="Inputs">
              {Object.entries(data.inputs).map(([key, input]) => (
                <InputField key={key} name={key} input={input} />
              ))}
            </fieldset>
            <Problem error={refusal} />
            <div className="row">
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
              {may.run
                ? 'A plan performs the reads and writes nothing.'
                : 'Your token can look, and cannot plan or run.'}
            </p>
          </form>
          <section className="stack" aria-label="Steps" aria-live="polite" aria-busy={isBusy}>
            <h2>{planned ? 'Plan' : 'Steps'}</h2>
            <Problem error={planned?.reply.error} />
            {planned?.reply.data?.warnings.map((warning) => (
              <Problem key={warning.message} error={warning} tone="warn" />
            ))}
            {planned?.reply.data?.decisions && <p className="quiet">{planned.reply.data.decisions.join('\n')}</p>}
            <Plan steps={planned?.reply.data?.steps ?? data.steps} />
          </section>
        </div>
      )}
    </>
  );
}
