import type { Json } from '@writ/sdk';
import { Fragment, type ReactNode } from 'react';

/** Characters that could make text read as something it is not: controls, and those that change its direction. */
const DECEPTIVE = /[^\P{Cc}\n\t]|[\u202A-\u202E\u2066-\u2069\u200B]/gu;

export function visible(text: string): string {
  return text.replace(DECEPTIVE, (found) => `\\u{${found.codePointAt(0)?.toString(16)}}`);
}

export const asText = (value: Json): string => (typeof value === 'string' ? value : JSON.stringify(value));

/** Text that may scroll, and so takes the keyboard's focus. */
export function Block({ label, className = '', children }: { label: string; className?: string; children: ReactNode }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
    <figure className={`block ${className}`} tabIndex={0} aria-label={label}>
      <pre>{children}</pre>
    </figure>
  );
}

export function Value({ label, value }: { label: string; value: Json }) {
  return <Block label={label}>{visible(typeof value === 'string' ? value : JSON.stringify(value, null, 2))}</Block>;
}

/** Names beside their values. Those without a value are left out. */
export function Facts({ of }: { of: Record<string, ReactNode> }) {
  const rows = Object.entries(of).filter(([, value]) => value !== undefined && value !== null && value !== false);
  return (
    <dl className="facts">
      {rows.map(([name, value]) => (
        <Fragment key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </Fragment>
      ))}
    </dl>
  );
}

const LONGEST_IN_LINE = { text: 200, json: 60 };

/** Each value in full, as it would be sent. */
export function Params({ of }: { of: Readonly<Record<string, Json>> }) {
  const shown = (name: string, value: Json) =>
    asText(value).length > LONGEST_IN_LINE[typeof value === 'string' ? 'text' : 'json'] ? (
      <Value label={name} value={value} />
    ) : (
      <code>{value === '' ? '""' : visible(asText(value))}</code>
    );
  return <Facts of={Object.fromEntries(Object.entries(of).map(([name, value]) => [name, shown(name, value)]))} />;
}

export function Part({ title, children }: { title: string; children: ReactNode }) {
  return (
    <div>
      <h3>{title}</h3>
      {children}
    </div>
  );
}
