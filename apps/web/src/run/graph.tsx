import type { RunView } from '@writ/sdk';
import { useLayoutEffect, useMemo, useRef } from 'react';
import { elapsed } from '../parts/format.tsx';
import { Mark, statusWith, toneOf } from '../parts/status.tsx';
import { itemsOf, tallyOf } from './items.tsx';
import { BOX, layOut } from './layout.ts';
import { type Box, needsAttention, shapeOf } from './shape.ts';

export interface StepChoice {
  readonly run: RunView;
  readonly chosen: string;
  readonly now: number;
  choose(path: string): void;
}

export function Graph({ run, chosen, choose, now }: StepChoice) {
  const shape = useMemo(() => shapeOf(run), [run]);
  const { cornerOf, curveOf, width, height } = useMemo(() => layOut(shape), [shape]);
  const { boxes, edges, hidden } = shape;
  const summaries = useMemo(
    () => new Map(shape.boxes.map((box) => [box.step.path, summaryOf(run, box)])),
    [run, shape],
  );
  const reached = new Set(boxes.filter(({ step }) => step.startedAt).map(({ step }) => step.path));

  const frame = useRef<HTMLElement>(null);
  // biome-ignore lint/correctness/useExhaustiveDependencies: once it is open, the scrolling is the reader's
  useLayoutEffect(() => {
    const box =
      boxes.find(({ step }) => step.path === chosen) ?? boxes.find(({ step }) => needsAttention(step)) ?? boxes[0];
    if (!box || !frame.current) return;
    const { left, top } = cornerOf(box.step.path);
    const { clientWidth, clientHeight } = frame.current;
    frame.current.scrollTo(left - (clientWidth - BOX.width) / 2, top - (clientHeight - BOX.height) / 2);
  }, []);

  return (
    <section ref={frame} className="card graph" aria-label="Graph">
      {hidden > 0 && <p className="quiet small">{hidden.toLocaleString()} more steps are in the timeline.</p>}
      <div className="canvas" style={{ width, height }}>
        <svg width={width} height={height} aria-hidden="true">
          {edges.map(([from, to]) => (
            <path key={`${from} ${to}`} d={curveOf(from, to)} className={reached.has(to) ? 'reached' : undefined} />
          ))}
        </svg>
        {boxes.map((box) => {
          const { path, id, label, name, stepName } = box.step;
          const title = name ?? (id === null ? label : (stepName ?? path));
          const { summary, status } = summaries.get(path) ?? summaryOf(run, box);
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
                <span className="title">
                  <span className="clip">{title}</span>
                  <span className="quiet small">{elapsed(box.step, now)}</span>
                </span>
                <span className="clip quiet small">
                  {box.inside.length > 0
                    ? summary
                    : [summary, title === label ? `step ${stepName ?? path}` : label].filter(Boolean).join(' · ')}
                </span>
              </span>
            </button>
          );
        })}
      </div>
    </section>
  );
}

function summaryOf({ steps }: RunView, { step, inside }: Box): { summary: string | undefined; status: string } {
  const agent = step.agent && !step.label.includes(step.agent.name) ? step.agent.name : undefined;
  if (inside.length === 0) return { summary: agent, status: step.status };
  const parts = step.strategy === 'for' ? itemsOf(steps, steps.indexOf(step)) : inside;
  const isHeld =
    step.status === 'running' &&
    inside.some(({ status }) => status === 'waiting') &&
    !inside.some(({ status }) => status === 'running');
  return {
    summary: tallyOf(parts),
    status: isHeld ? 'waiting' : statusWith(step.status, parts.filter(({ status }) => status === 'failed').length),
  };
}
