import type { ErrorData, RunView } from '@writ/sdk';
import { type ReactNode, use, useState } from 'react';
import { address, get } from '../api/request.ts';
import { MeContext } from '../api/session.ts';
import { useCall } from '../api/use-call.ts';
import { download } from '../parts/download.ts';
import { Problem } from '../parts/notice.tsx';
import { ContinuePanel } from './continue.tsx';
import { ResumePanel } from './resume.tsx';
import { UndoPanel } from './undo.tsx';

/** Each opens below its button, and does nothing until it is told to there. */
const PANELS = {
  Resume: { Panel: ResumePanel, fits: ({ status }: RunView) => status !== 'running' && status !== 'cancelled' },
  Continue: { Panel: ContinuePanel, fits: ({ steps }: RunView) => steps.some(({ agent }) => agent) },
  Undo: { Panel: UndoPanel, fits: ({ endedAt, undone }: RunView) => endedAt !== null && !undone },
};

/** `children` share the row of buttons. */
export function Controls({
  run,
  chosen,
  onChange,
  children,
}: {
  run: RunView;
  chosen: string;
  onChange(): void;
  children: ReactNode;
}) {
  const { may } = use(MeContext);
  const [open, setOpen] = useState<string>();
  const [error, setError] = useState<ErrorData | null>();
  const cancel = useCall(address(['runs', run.id, 'cancel']));
  const offered = Object.entries(PANELS).filter(([, { fits }]) => may.run && !run.prunedAt && fits(run));
  const Panel = offered.find(([title]) => title === open)?.[1].Panel;
  const done = () => {
    setOpen(undefined);
    onChange();
  };
  const saveReceipt = async () => {
    const reply = await get<object>(address(['runs', run.id, 'receipt']));
    if (reply.ok) download(`${run.id}.receipt.json`, 'application/json', [JSON.stringify(reply.data)]);
    setError(reply.error);
  };
  return (
    <>
      <div className="row">
        {children}
        <div className="row end">
          {offered.map(([title]) => (
            <button
              key={title}
              type="button"
              aria-expanded={title === open}
              onClick={() => setOpen(title === open ? undefined : title)}
            >
              {title}
            </button>
          ))}
          {run.endedAt && (
            <button type="button" onClick={saveReceipt}>
              Receipt
            </button>
          )}
          {may.run && !run.endedAt && (
            <button
              type="button"
              disabled={cancel.isSending}
              onClick={() => confirm('Cancel this run? It cannot be resumed.') && cancel.send({}, onChange)}
            >
              Cancel run
            </button>
          )}
        </div>
      </div>
      <Problem error={cancel.error ?? error} />
      {Panel && (
        <section className="card stack" aria-label={open}>
          <Panel run={run} chosen={chosen} onDone={done} />
        </section>
      )}
    </>
  );
}
