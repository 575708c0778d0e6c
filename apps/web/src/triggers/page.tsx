import type { DeliveryView, TriggerList, TriggerView } from '@writ/sdk';
import { address } from '../api/request.ts';
import { useData } from '../api/use-data.ts';
import { Heading } from '../frame/heading.tsx';
import { ChoiceFilter, Filters } from '../parts/filters.tsx';
import { When } from '../parts/format.tsx';
import { Link, runHref, useParam } from '../parts/navigation.tsx';
import { Empty, Loading, Problem } from '../parts/notice.tsx';
import { Badge } from '../parts/status.tsx';
import { Facts, visible } from '../parts/text.tsx';

export function TriggersPage() {
  const [trigger] = useParam('trigger');
  const all = useData<TriggerList>(address(['triggers'], { limit: 1 }), { everyMs: 5000 });
  const { data, error } = useData<TriggerList>(address(['triggers'], { trigger, limit: 100 }), { everyMs: 5000 });
  const triggers = all.data?.triggers;
  return (
    <>
      <Heading title="Triggers" />
      {triggers ? <Problem error={all.error ?? error} /> : <Loading error={all.error} />}
      {triggers?.length === 0 && (
        <Empty title="No triggers">
          A trigger starts a capability on a schedule, on a webhook, or when a run waits or ends. List them under{' '}
          <code>triggers</code> in <code>writ.yaml</code>.
        </Empty>
      )}
      <ul className="tiles">
        {triggers?.map((each) => (
          <Trigger key={each.name} {...each} />
        ))}
      </ul>
      {triggers && (triggers.length > 0 || Boolean(data?.deliveries.length)) && (
        <>
          <h2>Deliveries</h2>
          <Filters>
            <ChoiceFilter name="trigger" label="Trigger" choices={triggers.map(({ name }) => name)} />
          </Filters>
          {data?.deliveries.length === 0 && <Empty title="Nothing has been delivered" />}
          <ol className="list" aria-label="Deliveries">
            {data?.deliveries.map((delivery, index) => (
              // biome-ignore lint/suspicious/noArrayIndexKey: a delivery need have no id, and has no state
              <Delivery key={index} {...delivery} />
            ))}
          </ol>
        </>
      )}
    </>
  );
}

function Trigger({ name, kind, capability, cron, timezone, verify, on, floor, last, next }: TriggerView) {
  return (
    <li className="card stack">
      <span className="row">
        <strong className="grow">{name}</strong>
        <Badge>{kind}</Badge>
      </span>
      <Facts
        of={{
          starts: (
            <Link className="link" href={`/capabilities/${encodeURIComponent(capability)}`}>
              {capability}
            </Link>
          ),
          schedule: cron && <code>{[cron, timezone].filter(Boolean).join(' ')}</code>,
          verifies: verify,
          follows: on.length > 0 && on.join(', '),
          floor,
          last: last?.run ? (
            <>
              <Link className="link" href={runHref(last.run)}>
                <When at={last.at} />
              </Link>{' '}
              <Badge>{last.status}</Badge>
            </>
          ) : (
            'none on record'
          ),
          next: next && <When at={next} />,
        }}
      />
    </li>
  );
}

function Delivery({ trigger, at, id, type, outcome, reason, run, status, follows }: DeliveryView) {
  const content = (
    <>
      <span className="quiet small date">
        <When at={at} />
      </span>
      <span className="grow">
        <strong>{trigger}</strong>
        <span className="quiet small">
          {visible([type, follows ? `of run ${follows}` : id].filter(Boolean).join(' · '))}
        </span>
        {reason && <span className="small">{visible(reason)}</span>}
      </span>
      <span className="row">
        <Badge>{outcome}</Badge>
        <Badge>{status}</Badge>
      </span>
    </>
  );
  return (
    <li>
      {run ? (
        <Link className="entry" href={runHref(run)}>
          {content}
        </Link>
      ) : (
        <div className="entry">{content}</div>
      )}
    </li>
  );
}
