import type { ErrorData } from '@writ/sdk';
import type { ReactNode } from 'react';

export function Problem({ error, tone = 'bad' }: { error: ErrorData | null | undefined; tone?: 'bad' | 'warn' }) {
  if (!error) return null;
  const causes = error.failures && error.failures.length > 1 ? error.failures : [];
  return (
    <div className={`notice ${tone}`} role={tone === 'bad' ? 'alert' : undefined}>
      <p>{error.message}</p>
      {causes.length > 0 && <p>{causes.map((cause) => `• ${placeOf(cause)}  ${cause.message}`).join('\n')}</p>}
      <p className="small">{[placeOf(error), error.hint].filter(Boolean).join(' · ')}</p>
    </div>
  );
}

function placeOf({ step, position }: ErrorData): string {
  return [step && `step ${step}`, position && `${position.file}:${position.line}`].filter(Boolean).join(' · ');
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

export function Heading({ title, children }: { title: string; children?: ReactNode }) {
  return (
    <div className="heading">
      <title>{`${title} · Writ`}</title>
      <h1>{title}</h1>
      {children}
    </div>
  );
}
