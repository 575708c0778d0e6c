import type { RunListing } from '@writ/sdk';
import { createContext } from 'react';
import { address } from './request.ts';
import { type Loaded, useData } from './use-data.ts';

const NEEDING = address(['runs'], { needsPerson: 'true', limit: 1000 });

/** The runs in which a step waits for a person, newest first. */
type Inbox = Loaded<{ readonly runs: readonly RunListing[]; readonly cursor?: string }>;

export const InboxContext = createContext<Inbox>({ data: undefined, error: undefined, reload() {} });

/** It is kept up in a hidden tab too, whose title counts it. */
export function useInbox(version: unknown): Inbox {
  return useData(NEEDING, { version, everyMs: 2000, whileHidden: true });
}
