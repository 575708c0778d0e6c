import type { ErrorData, LogPage } from '@writ/sdk';
import { useEffect, useRef, useState } from 'react';
import { address, get, pause } from '../api/request.ts';
import { Problem } from '../parts/notice.tsx';
import { Block } from '../parts/text.tsx';

/** How much of the end of a log stays on the page, in characters. */
const KEPT = 200_000;
const POLL_MS = 1000;
const COLOURS = /\p{Cc}\[[\d;?]*[A-Za-z]/gu;

/** The server also takes `step` for an id, which a called capability may use too. */
const liesIn = (step: string, path: string) => path.startsWith(step) && /^(?:$|[/[])/.test(path.slice(step.length));

/** A new `version` reads it again: a run that is not running has no more to wait for, until it is resumed. */
export function Log({ run, step, isLive, version }: { run: string; step: string; isLive: boolean; version: string }) {
  const [text, setText] = useState('');
  const [error, setError] = useState<ErrorData | null>();
  const holder = useRef<HTMLDivElement>(null);

  // biome-ignore lint/correctness/useExhaustiveDependencies: a new `version` is the request to read it again
  useEffect(() => {
    const stop = new AbortController();
    (async () => {
      let all = '';
      let cursor: string | undefined;
      for (let hasMore = true; hasMore; ) {
        const page = await get<LogPage>(address(['runs', run, 'logs'], { step, cursor }), stop.signal);
        if (stop.signal.aborted) return;
        setError(page.error);
        if (!page.ok) {
          hasMore = page.error.retryable === true;
          await pause(POLL_MS, stop.signal);
          continue;
        }
        const { lines } = page.data;
        all = (all + lines.flatMap((line) => (liesIn(step, line.step) ? line.text : [])).join('')).slice(-KEPT);
        setText(all);
        cursor = lines.length > 0 || isLive ? page.data.cursor : undefined;
        hasMore = cursor !== undefined;
        if (lines.length === 0) await pause(POLL_MS, stop.signal);
      }
    })();
    return () => stop.abort();
  }, [run, step, isLive, version]);

  useEffect(() => {
    const block = holder.current?.querySelector('figure');
    if (text && block && block !== document.activeElement) block.scrollTop = block.scrollHeight;
  }, [text]);

  if (!text) return <Problem error={error} />;
  return (
    <div ref={holder}>
      <h3>{text.length === KEPT ? 'The end of its log' : 'Log'}</h3>
      <Block label="Log" className="log">
        {text.replace(COLOURS, '')}
      </Block>
      <Problem error={error} />
    </div>
  );
}
