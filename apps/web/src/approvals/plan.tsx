import type { PlanAhead, RunView, WriteAhead } from '@writ/sdk';
import { use, useState } from 'react';
import { address } from '../api/request.ts';
import { MeContext } from '../api/session.ts';
import { useCall } from '../api/use-call.ts';
import { Problem } from '../parts/notice.tsx';
import { Badge } from '../parts/status.tsx';
import { SteadyButton } from '../parts/steady.tsx';
import { Params, visible } from '../parts/text.tsx';

/** `unseen` counts the waiting steps whose cards are not on the page, which an approval of the plan would cover too. */
type Props = { run: RunView; unseen: number; onAnswer(): void };

/** All that a waiting run still means to write, and the one approval for it. */
export function PlanCard({ run, unseen, onAnswer }: Props) {
  const { may } = use(MeContext);
  const { send, error, isSending } = useCall(address(['runs', run.id, 'approve']));
  const [approved, setApproved] = useState<PlanAhead>();
  const asking = run.waiting.filter(({ reason }) => reason === 'approval').length;
  const isOpen = run.ahead !== undefined && asking > 0 && run.ahead.writes.length + asking > 1;
  const ahead = isOpen ? run.ahead : approved;
  if (!ahead) return null;
  const approve = () =>
    send({ plan: true, digest: ahead.digest }, ({ data }) => {
      if (data) setApproved(ahead);
      onAnswer();
    });
  return (
    <article className="card stack" aria-label="Plan">
      <strong>{ahead.writes.length > 0 ? 'Then it means to write' : 'No further write is planned'}</strong>
      {ahead.writes.length > 0 && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
        <ol className="list scrolls" tabIndex={0} aria-label="Writes">
          {ahead.writes.map((write) => (
            <Ahead key={`${write.step} ${write.action} ${write.resource}`} {...write} />
          ))}
        </ol>
      )}
      {ahead.more && <p className="quiet small">There are further steps, which ask when they are reached.</p>}
      {approved?.digest === ahead.digest ? (
        <p className="outcome" role="status">
          Your approval of this plan was sent.
        </p>
      ) : (
        may.approve && (
          <div className="row">
            <SteadyButton key={ahead.digest} disabled={isSending || unseen > 0} onClick={approve}>
              Approve the whole plan
            </SteadyButton>
            <span className="quiet small">
              {unseen > 0
                ? 'First show all the steps that wait.'
                : `It covers what waits now, and each write listed here, once.`}
            </span>
          </div>
        )
      )}
      <Problem error={error} />
    </article>
  );
}

function Ahead({ step, action, effect, resource, endpoint, verdict, covered, params, pinned, knownLater }: WriteAhead) {
  return (
    <li className="stack planned-step">
      <div className="row">
        <code className="action">{action}</code>
        <Badge>{effect}</Badge>
        <Badge>{verdict === 'ask' && !covered ? 'asks again' : verdict}</Badge>
        <span className="quiet">{visible([resource, endpoint, `step ${step}`].filter(Boolean).join(' · '))}</span>
      </div>
      <Params of={{ ...params, ...pinned }} />
      {knownLater.length > 0 && <p className="quiet small">Known later: {knownLater.join(', ')}</p>}
    </li>
  );
}
