import type { RunView, Patch as Work } from '@writ/sdk';
import { address } from '../api/request.ts';
import { useData } from '../api/use-data.ts';
import { Patch } from '../parts/diff.tsx';
import { Empty, Loading } from '../parts/notice.tsx';

/** The run's result as patches, one for each branch. */
export function RunChanges({ run }: { run: RunView }) {
  const version = run.branches?.map(({ commit }) => commit).join();
  const { data, error } = useData<{ patches: Work[] }>(address(['runs', run.id, 'diff']), { version });
  if (!data) return <Loading error={error} />;
  if (data.patches.length === 0) return <Empty title="No branch holds any work" />;
  return data.patches.map(({ repo, branch, diff }) => (
    <section key={`${repo} ${branch}`} className="card stack" aria-label={`Changes on ${branch} ${repo ?? ''}`}>
      <h2>{[repo, branch].filter(Boolean).join(' ')}</h2>
      {diff ? (
        <Patch text={diff} />
      ) : (
        <p className="quiet">{diff === null ? 'Git no longer has this work.' : 'No file differs.'}</p>
      )}
    </section>
  ));
}
