import type { LaneWork, RunView } from '@writ/sdk';
import { address } from '../api/request.ts';
import { useData } from '../api/use-data.ts';
import { Patch } from '../parts/diff.tsx';
import { Empty, Loading } from '../parts/notice.tsx';
import { Badge } from '../parts/status.tsx';
import { visible } from '../parts/text.tsx';

/** Each lane's work and what the gates said of it, side by side. */
export function Lanes({ run }: { run: RunView }) {
  const version = run.steps.filter(({ endedAt }) => endedAt).length;
  const { data, error } = useData<{ lanes: LaneWork[] }>(address(['runs', run.id, 'lanes']), { version });
  if (!data) return <Loading error={error} />;
  if (data.lanes.length === 0) return <Empty title="No lane holds any work" />;
  return (
    <div className="lanes">
      {data.lanes.map(({ lane, repo, branch, landed, verdicts, diff }) => (
        <section key={`${repo} ${lane}`} className="card stack" aria-label={`Lane ${lane} ${repo ?? ''}`}>
          <h2 className="row">
            <span className="grow">{lane}</span>
            <Badge>{landed ? 'landed' : 'not landed'}</Badge>
          </h2>
          <code className="quiet">{[repo, branch].filter(Boolean).join(' ')}</code>
          {verdicts.map(({ step, gate, verdict, message, tree }) => (
            <div key={`${step} ${gate}`} className="row">
              <Badge>{verdict}</Badge>
              <strong>{gate}</strong>
              <span className="quiet small">
                step {step}
                {tree && ` · tree ${tree.slice(0, 7)}`}
              </span>
              {verdict !== 'pass' && message && <p className="small">{visible(message)}</p>}
            </div>
          ))}
          {verdicts.length === 0 && <p className="quiet small">No gate has judged it.</p>}
          {diff === null ? (
            <p className="quiet small">Its changes cannot be read on this machine.</p>
          ) : (
            <Patch text={diff} />
          )}
        </section>
      ))}
    </div>
  );
}
