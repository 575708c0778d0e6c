import type { ErrorData } from '@writ/sdk';
import type { ReactNode } from 'react';
import { forThePage } from './hints.ts';

const MOST_CAUSES = 10;

export function Problem({ error, tone = 'bad' }: { error: ErrorData | null | undefined; tone?: 'bad' | 'warn' }) {
  if (!error) return null;
  const isLost = error.code === 'network' && !error.step;
  const causes = error.failures && error.failures.length > 1 ? error.failures : [];
  return (
    <div className={`notice ${tone}`} role={tone === 'bad' ? 'alert' : undefined}>
      <p>{error.message}</p>
      {isLost && <p className="small">What is shown may be out of date until it is back.</p>}
      <p>
        {causes
          .slice(0, MOST_CAUSES)
          .map((cause) => `• ${placeOf(cause)}  ${cause.message}`)
          .join('\n')}
      </p>
      {causes.length > MOST_CAUSES && <p>and {(causes.length - MOST_CAUSES).toLocaleString()} more</p>}
      <p className="small">{[placeOf(error), error.hint && forThePage(error.hint)].filter(Boolean).join(' · ')}</p>
    </div>
  );
}

function placeOf({ step, stepName, position }: ErrorData): string {
  return [step && `step ${stepName ?? step}`, position && `${position.file}:${position.line}`]
    .filter(Boolean)
    .join(' · ');
}

export function Loading({ error }: { error: ErrorData | undefined }) {
  return error ? (
    <Problem error={error} />
  ) : (
    <p className="empty" role="status">
      Loading…
    </p>
  );
}

export function Empty({ title, children }: { title: string; children?: ReactNode }) {
  return (
    <div className="empty card">
      <strong>{title}</strong>
      <p>{children}</p>
    </div>
  );
}
