import type { RunListing, RunView } from '@writ/sdk';
import { useEffect, useReducer } from 'react';
import { asText, visible } from './text.tsx';

const UNITS = [
  ['d', 86_400_000],
  ['h', 3_600_000],
  ['m', 60_000],
  ['s', 1000],
] as const;

function duration(ms: number, decimals = 1): string {
  const [unit, size] = UNITS.find(([, each]) => ms >= each) ?? ['ms', 1];
  return `${Number((Math.max(0, ms) / size).toFixed(decimals))}${unit}`;
}

/** How long something took, or has taken so far. */
export function elapsed(
  { startedAt, endedAt }: { startedAt?: string | undefined; endedAt?: string | null | undefined },
  now: number,
): string {
  return startedAt ? duration((endedAt ? Date.parse(endedAt) : now) - Date.parse(startedAt)) : '';
}

/** The time. While `ticking`, its component is drawn again each second. */
export function useNow(ticking = true): number {
  const [, tick] = useReducer((count: number) => count + 1, 0);
  useEffect(() => {
    const timer = ticking ? setInterval(tick, 1000) : undefined;
    return () => clearInterval(timer);
  }, [ticking]);
  return Date.now();
}

/** A date and a time in the reader's zone. */
export function When({ at }: { at: string | number }) {
  const time = new Date(at);
  if (Number.isNaN(time.getTime())) return 'at an unreadable time';
  return (
    <time dateTime={time.toISOString()} title={time.toISOString()}>
      {time.toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'medium' })}
    </time>
  );
}

type Started = Pick<RunListing, 'id' | 'actor' | 'startedAt'> & Pick<RunView, 'by' | 'repo'>;

export function Origin({ of: { id, actor, startedAt, by, repo } }: { of: Started }) {
  const starter = actor === 'agent' ? `an agent${by ? ` (${by})` : ''}` : by;
  return (
    <>
      <code>{id}</code> · started {starter && `by ${visible(starter)}, `}
      <When at={startedAt} />
      {repo && (
        <>
          {' · on '}
          <code title={repo.url}>{repo.commit.slice(0, 12)}</code>
        </>
      )}
    </>
  );
}

/** A run's inputs in one line. */
export function Inputs({ of: { inputs = {}, longInputs = [] } }: { of: Pick<RunListing, 'inputs' | 'longInputs'> }) {
  const pairs = Object.entries(inputs).map(([name, value]) => `${name}=${asText(value)}`);
  const text = visible([...pairs, ...longInputs.map((name) => `${name}=…`)].join(' · '));
  return text ? (
    <code className="quiet clip" title={text}>
      {text}
    </code>
  ) : null;
}

/** What nobody reported is unknown, and never zero. */
export function cost({ usd, inputTokens, outputTokens }: Omit<NonNullable<RunView['usage']>, 'unmetered'>): string {
  const tokens = inputTokens === null && outputTokens === null ? undefined : (inputTokens ?? 0) + (outputTokens ?? 0);
  return [
    usd === null ? 'cost unknown' : `$${usd.toFixed(2)}`,
    tokens !== undefined && `${tokens.toLocaleString()} tokens`,
  ]
    .filter(Boolean)
    .join(' · ');
}
