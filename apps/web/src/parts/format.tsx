import type { RunListing, RunView } from '@writ/sdk';
import { useEffect, useReducer } from 'react';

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

export function Ago({ at }: { at: string | number }) {
  const time = new Date(at);
  const ms = useNow() - time.getTime();
  return (
    <time dateTime={time.toISOString()} title={time.toLocaleString()}>
      {ms < 5000 ? 'just now' : `${duration(ms, 0)} ago`}
    </time>
  );
}

type Started = Pick<RunListing, 'id' | 'actor' | 'startedAt'> & Pick<RunView, 'by' | 'repo'>;

export function Origin({ of: { id, actor, startedAt, by, repo } }: { of: Started }) {
  return (
    <>
      <code>{id}</code> · started <Ago at={startedAt} />
      {actor === 'agent' ? ' by an agent' : by && ` by ${by}`}
      {repo && (
        <>
          {' · on '}
          <code title={repo.url}>{repo.commit.slice(0, 12)}</code>
        </>
      )}
    </>
  );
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
