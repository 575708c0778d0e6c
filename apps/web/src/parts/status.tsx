type Tone = 'good' | 'bad' | 'warn' | 'busy' | 'idle';

const WORDS: Partial<Record<Tone, readonly string[]>> = {
  good: ['succeeded', 'pass', 'landed', 'intact', 'allow', 'computed', 'started'],
  bad: ['failed', 'fail', 'deny', 'destroy', 'invalid', 'damaged', 'denied', 'rejected', 'refused'],
  warn: [
    'waiting',
    'interrupted',
    'ask',
    'may_ask',
    'may_deny',
    'cannot_evaluate',
    'unknown',
    'raw',
    'partly failed',
    'no undo',
    'asks again',
  ],
  busy: ['running', 'planned', 'write'],
};

/** Colour never stands alone: each tone has a shape too. */
const MARKS: Record<Tone, string> = { good: '✓', bad: '✕', warn: '!', busy: '', idle: '' };

export function toneOf(word: string): Tone {
  return (Object.keys(WORDS) as Tone[]).find((tone) => WORDS[tone]?.includes(word)) ?? 'idle';
}

export function Mark({ status }: { status: string }) {
  const tone = toneOf(status);
  return (
    <span className={`mark ${tone} ${status === 'running' ? status : ''}`} role="img" aria-label={status}>
      {MARKS[tone] || (status === 'skipped' || status === 'cancelled' ? '–' : '')}
    </span>
  );
}

export function Badge({ children, tone }: { children: string | null | undefined; tone?: Tone }) {
  return children ? <span className={`badge ${tone ?? toneOf(children)}`}>{children.replaceAll('_', ' ')}</span> : null;
}

/** A run that succeeded past failed steps never reads as a plain success. */
export function Failures({ count }: { count: number | undefined }) {
  return count ? <span className="badge warn">{count} failed</span> : null;
}

/** The word for something that has ended well though some of its parts failed. */
export const statusWith = (status: string, failures: number | undefined): string =>
  status === 'succeeded' && failures ? 'partly failed' : status;
