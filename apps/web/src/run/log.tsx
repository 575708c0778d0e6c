import type { ErrorData, LogPage } from '@writ/sdk';
import { useEffect, useRef, useState } from 'react';
import { address, get, pause } from '../api/request.ts';
import { Problem } from '../parts/notice.tsx';
import { Block } from '../parts/text.tsx';

/** How much of the end of a log stays on the page, in characters. */
const KEPT = 200_000;
const POLL_MS = 1000;
const COLOURS = /\p{Cc}\[[\d;?]*[A-Za-z]/gu;

export function Log({ run, step, isLive }: { run: string; step: string; isLive: boolean }) {
  const [text, setText] = useState('');
  const [error, setError] = useState<ErrorData | null>();
  const holder = useRef<HTMLDivElement>(null);

  useEffect(() => {
    const stop = new AbortController();
    (async () => {
      let all = '';
      let cursor: string | undefined;
      do {
        const page = await get<LogPage>(address(['runs', run, 'logs'], { step, cursor }), stop.signal);
        if (stop.signal.aborted) return;
        setError(page.error);
        if (!page.ok) return;
        const { lines } = page.data;
        all = (all + lines.map((line) => line.text).join('')).slice(-KEPT);
        setText(all);
        cursor = lines.length > 0 || isLive ? page.data.cursor : undefined;
        if (lines.length === 0) await pause(POLL_MS, stop.signal);
      } while (cursor);
    })();
    return () => stop.abort();
  }, [run, step, isLive]);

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
    </div>
  );
}
