import type { RunView } from '@writ/sdk';
import { useMemo } from 'react';
import { elapsed } from '../parts/format.tsx';
import { Mark, toneOf } from '../parts/status.tsx';
import { BOX, type Box, place, shapeOf } from './layout.ts';

export interface StepChoice {
  readonly run: RunView;
  readonly chosen: string;
  readonly now: number;
  choose(path: string): void;
}

export function Graph({ run, chosen, choose, now }: StepChoice) {
  const { boxes, edges, hidden } = useMemo(() => shapeOf(run), [run]);
  const { cornerOf, width, height } = useMemo(
    () =>
      place(
        boxes.map(({ step }) => step.path),
        edges,
      ),
    [boxes, edges],
  );
  const reached = new Set(boxes.filter(({ step }) => step.startedAt).map(({ step }) => step.path));

  const curve = (from: string, to: string) => {
    const [a, b] = [cornerOf(from), cornerOf(to)];
    const [x1, y1, x2, y2] = [a.left + BOX.width / 2, a.top + BOX.height, b.left + BOX.width / 2, b.top];
    return `M${x1} ${y1}C${x1} ${(y1 + y2) / 2} ${x2} ${(y1 + y2) / 2} ${x2} ${y2}`;
  };
  return (
    <section className="card graph" aria-label="Graph">
      {hidden > 0 && <p className="quiet small">{hidden.toLocaleString()} more steps are in the timeline.</p>}
      <div className="canvas" style={{ width, height }}>
        <svg width={width} height={height} aria-hidden="true">
          {edges.map(([from, to]) => (
            <path key={`${from} ${to}`} d={curve(from, to)} className={reached.has(to) ? 'reached' : undefined} />
          ))}
        </svg>
        {boxes.map((box) => {
          const { path, status, label } = box.step;
          return (
            <button
              key={path}
              type="button"
              className={`box tone-${toneOf(status)}`}
              style={{ ...BOX, ...cornerOf(path) }}
              title={label}
              aria-pressed={path === chosen}
              onClick={() => choose(path)}
            >
              <Mark status={status} />
              <span className="grow">
                <span className="clip">{label}</span>
                <span className="clip quiet small">
                  {[path, summaryOf(box), elapsed(box.step, now)].filter(Boolean).join(' · ')}
                </span>
              </span>
            </button>
          );
        })}
      </div>
    </section>
  );
}

function summaryOf({ step, inside }: Box): string | null | undefined {
  if (inside.length === 0) return step.agent?.name ?? step.transport;
  return `${inside.filter(({ endedAt }) => endedAt).length.toLocaleString()} of ${inside.length.toLocaleString()}`;
}
