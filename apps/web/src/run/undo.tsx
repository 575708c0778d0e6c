import type { RunView, UndoPreview } from '@writ/sdk';
import { address, post } from '../api/request.ts';
import { useCall } from '../api/use-call.ts';
import { useData } from '../api/use-data.ts';
import { navigate, runHref } from '../parts/navigation.tsx';
import { Loading, Problem } from '../parts/notice.tsx';
import { SteadyButton } from '../parts/steady.tsx';
import { Part, Value } from '../parts/text.tsx';

const load = (url: string) => post<UndoPreview>(url, {});

/** The dry run comes first. The undo is a run of its own, under policy. */
export function UndoPanel({ run }: { run: RunView }) {
  const { data: preview, error } = useData(address(['runs', run.id, 'undo', 'plan']), { load });
  const undo = useCall<RunView>(address(['runs', run.id, 'undo']));
  if (!preview) return <Loading error={error} />;
  const hasWork = preview.undone.length + preview.later.length > 0;
  return (
    <>
      <p>{hasWork ? 'This is a dry run: nothing has been changed yet.' : 'There is nothing that can be undone.'}</p>
      <UndoLists of={preview} isPreview />
      {hasWork && (
        <div className="row">
          <SteadyButton
            className="primary"
            disabled={undo.isSending}
            onClick={() => undo.send({}, ({ data }) => data && navigate(runHref(data.id)))}
          >
            Undo these writes
          </SteadyButton>
        </div>
      )}
      <Problem error={undo.error} />
    </>
  );
}

export function UndoLists({
  of: { undone, later, left },
  isPreview,
}: {
  of: Partial<UndoPreview>;
  isPreview?: boolean;
}) {
  const line = ({ subject, operation, step }: UndoPreview['later'][number]) =>
    `${subject} (${operation}, step ${step})`;
  const lists = {
    [isPreview ? 'Would be undone' : 'Undone']: undone?.map(
      (each) => `${line(each)}: ${each.action ?? 'already as it was'}`,
    ),
    'Known only once newer writes are undone': later?.map(line),
    [isPreview ? 'Would be left' : 'Left']: left?.map((each) => `${line(each)}: ${each.reason}`),
  };
  return Object.entries(lists).map(
    ([title, lines = []]) =>
      lines.length > 0 && (
        <Part key={title} title={title}>
          <Value label={title} value={lines.join('\n')} />
        </Part>
      ),
  );
}
