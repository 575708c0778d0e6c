import type { Envelope, RunListing, RunView } from '@writ/sdk';
import { createContext, useState } from 'react';
import { address, get } from './request.ts';
import { type Loaded, useData } from './use-data.ts';

const WAITING = address(['runs'], { status: 'waiting', limit: 50 });
/** Reading a run costs far more than listing it, so one that stays in the list is read again only this often. */
const REREAD_MS = 20_000;

/** The runs that wait for a person, oldest first. */
interface Inbox extends Omit<Loaded<readonly RunView[]>, 'reload'> {
  /** Call it when a run has been moved on. */
  reread(run: string): void;
}

export const InboxContext = createContext<Inbox>({ data: undefined, error: undefined, reread() {} });

/** It is kept up in a hidden tab too, whose title counts it. */
export function useInbox(version: unknown): Inbox {
  const [{ load, forget }] = useState(createReader);
  const { data, error, reload } = useData(WAITING, { load, version, everyMs: 3000, whileHidden: true });
  return {
    data,
    error,
    reread(run) {
      forget(run);
      reload();
    },
  };
}

/** The list does not say what a run waits for, and a timer or a lock needs nobody. */
function createReader() {
  let known = new Map<string, { at: number; run: RunView }>();

  async function read(id: string, signal: AbortSignal) {
    const kept = known.get(id);
    if (kept && Date.now() - kept.at < REREAD_MS) return [kept];
    const { data: run } = await get<RunView>(address(['runs', id]), signal);
    return run ? [{ at: Date.now(), run }] : kept ? [kept] : [];
  }

  return {
    forget: (id: string) => known.delete(id),
    async load(url: string, signal: AbortSignal): Promise<Envelope<readonly RunView[]>> {
      const listed = await get<{ runs: RunListing[] }>(url, signal);
      if (!listed.ok) return { ...listed, data: null };
      const found = (await Promise.all(listed.data.runs.map(({ id }) => read(id, signal)))).flat();
      if (!signal.aborted) known = new Map(found.map((each) => [each.run.id, each]));
      return { ...listed, data: found.flatMap(({ run }) => (needsPerson(run) ? run : [])).reverse() };
    },
  };
}

const needsPerson = ({ waiting }: RunView) => waiting.some(({ reason }) => reason !== 'timer' && reason !== 'lock');
