import type { StepView } from '@writ/sdk';
import { useState } from 'react';
import { Mark } from '../parts/status.tsx';
import { visible } from '../parts/text.tsx';

const ITEMS_AT_ONCE = 20;
const TOLD = ['succeeded', 'failed', 'running', 'waiting', 'pending', 'skipped', 'cancelled'];
/** Those that need a look come first. */
const LISTED = ['failed', 'waiting', 'running', 'succeeded', 'pending', 'skipped', 'cancelled'];

/** `failure` is the innermost step that has failed, which may be the item itself. */
export type Item = { readonly step: StepView; status: StepView['status']; failure?: StepView };

/** The steps directly inside a compound. One that succeeded past a failure within it counts as failed. */
export function itemsOf(steps: readonly StepView[], index: number): Item[] {
  const items: Item[] = [];
  const depth = (steps[index]?.depth ?? 0) + 1;
  for (let at = index + 1, step = steps[at]; step && step.depth >= depth; step = steps[++at]) {
    if (step.depth === depth) items.push({ step, status: step.status });
    const item = items.at(-1);
    if (!item || step.status !== 'failed' || (item.failure && !step.path.startsWith(item.failure.path))) continue;
    item.failure = step;
    if (item.status === 'succeeded' && item.step.strategy === 'sequential') item.status = 'failed';
  }
  return items.filter(({ step }) => !/(^|\/):\w+$/.test(step.path));
}

/** Such as "35 succeeded, 5 failed". */
export function tallyOf(items: readonly Pick<Item, 'status'>[]): string {
  const groups = Map.groupBy(items, ({ status }): string => status);
  const counts = TOLD.flatMap((status) =>
    groups.has(status) ? `${groups.get(status)?.length.toLocaleString()} ${status}` : [],
  );
  return counts.join(', ') || 'no items';
}

/** A fan-out's items by name. Each leads to its step, and one that failed to where it did. */
export function Items({ of, choose }: { of: readonly Item[]; choose(path: string): void }) {
  const [shown, setShown] = useState(ITEMS_AT_ONCE);
  const items = of.toSorted((a, b) => LISTED.indexOf(a.status) - LISTED.indexOf(b.status));
  return (
    <ul>
      {items.slice(0, shown).map(({ step, status, failure }) => (
        <li key={step.path}>
          <button
            type="button"
            className="item"
            onClick={() => choose(((status === 'failed' && failure) || step).path)}
          >
            <Mark status={status} />
            <span className="grow">
              <span>{visible(step.name ?? step.path)}</span>
              {status === 'failed' && <span className="clip quiet small">{failure?.error?.message}</span>}
            </span>
          </button>
        </li>
      ))}
      {items.length > shown && (
        <li>
          <button type="button" className="item quiet" onClick={() => setShown(shown + 10 * ITEMS_AT_ONCE)}>
            Show more items ({(items.length - shown).toLocaleString()} left)
          </button>
        </li>
      )}
    </ul>
  );
}
