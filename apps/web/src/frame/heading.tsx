import { type ReactNode, use } from 'react';
import { InboxContext } from '../api/inbox.ts';

/** A page's heading, and the title of its tab. */
export function Heading({ title, children }: { title: string; children?: ReactNode }) {
  const waiting = use(InboxContext).data?.runs.length;
  return (
    <div className="heading">
      <title>{`${waiting ? `(${waiting}) ` : ''}${title} · Writ`}</title>
      <h1>{title}</h1>
      {children}
    </div>
  );
}
