import { useMemo, useState } from 'react';
import { elapsed } from '../parts/format.tsx';
import { Mark, toneOf } from '../parts/status.tsx';
import type { StepChoice } from './graph.tsx';

const ROW = 36;
/** Only the rows in view, and these many around them, are in the document. */
const [IN_VIEW, MARGIN] = [30, 10];

export function Timeline({ run, chosen, choose, now }: StepChoice) {
  const [filter, setFilter] = useState('');
  const [scrolled, setScrolled] = useState(0);
  const steps = useMemo(
    () =>
      run.steps.filter(({ path, stepName = '', label, status }) =>
        `${path} ${stepName} ${label} ${status}`.toLowerCase().includes(filter.toLowerCase()),
      ),
    [run, filter],
  );
  const start = Date.parse(run.startedAt);
  const end = run.endedAt ? Date.parse(run.endedAt) : now;
  const share = (time: string | undefined) =>
    Math.min(100, (100 * ((time ? Date.parse(time) : end) - start)) / Math.max(1, end - start));
  const from = Math.max(0, Math.min(Math.floor(scrolled / ROW), steps.length - IN_VIEW) - MARGIN);

  return (
    <section className="card timeline" aria-label="Timeline">
      <div className="row">
        <input
          className="grow"
          type="search"
          aria-label="Filter steps"
          placeholder="Filter by name or status"
          value={filter}
          onChange={({ target }) => setFilter(target.value)}
        />
        <span className="quiet small">{steps.length.toLocaleString()} steps</span>
      </div>
      <div className="rows" onScroll={({ currentTarget }) => setScrolled(currentTarget.scrollTop)}>
        <div style={{ height: steps.length * ROW }}>
          {steps.slice(from, from + IN_VIEW + 2 * MARGIN).map((step, index) => (
            <button
              key={step.path}
              type="button"
              style={{ top: (from + index) * ROW, height: ROW }}
              title={`${step.label} (step ${step.path})`}
              aria-pressed={step.path === chosen}
              onClick={() => choose(step.path)}
            >
              <span className="name" style={{ paddingLeft: step.depth * 16 }}>
                <Mark status={step.status} />
                <span className="clip">
                  {step.stepName ?? step.id ?? step.label}{' '}
                  <span className="quiet small">{(step.stepName ?? step.id) ? step.label : step.path}</span>
                </span>
              </span>
              <span className="track">
                {step.startedAt && (
                  <span
                    className={`bar tone-${toneOf(step.status)}`}
                    style={{ left: `${share(step.startedAt)}%`, right: `${100 - share(step.endedAt)}%` }}
                  />
                )}
              </span>
              <span className="quiet small time">{elapsed(step, now)}</span>
            </button>
          ))}
        </div>
      </div>
    </section>
  );
}
