import type { Charter } from '@writ/charter';
import type { Journal, Store } from '@writ/engine-api';
import type { Parts } from '@writ/runtime';
import type { Assembly, Project } from '../assembly/assembly.ts';
import { lastEvent } from './last-event.ts';

/** A process took `run` up after event number `after`. The record stays until triggers have heard all that came of it. */
export type Move = { readonly run: string; readonly after: number; readonly at: number };

export function movesOf(store: Store, project: string) {
  const records = store.records(`moves ${project}`);
  const keyOf = ({ run, after }: Move) => `${run} ${after}`;
  return {
    put: (move: Move) => records.put(keyOf(move), move),
    list: async (run = '') => (await records.list(run)).map(({ value }) => value as Move),
    forget: (move: Move) => records.delete(keyOf(move)),
  };
}

export const followsRuns = ({ triggers }: Charter): boolean => Object.values(triggers).some(({ on }) => on);

/**
 * The parts to drive a run with. If a trigger follows runs, the move is recorded before its first event, so that no kill
 * can lose one, and it is announced once the run is given up.
 */
export function followedParts(assembly: Assembly, { charter, parts }: Project, signal?: AbortSignal): Parts {
  if (!followsRuns(charter)) return parts;
  const { project } = charter;

  function followed(store: Store, run: string, journal: Journal): Journal {
    const announce = () => assembly.track(assembly.announce(assembly, { project, moved: run, signal }));
    const record = async () => movesOf(store, project).put({ run, after: await lastEvent(store, run), at: Date.now() });
    let recorded: Promise<void> | undefined;
    return {
      predecessorDead: journal.predecessorDead,
      knownLength: journal.knownLength,
      async append(batch) {
        recorded ??= record();
        await recorded;
        await journal.append(batch);
        // An override is told at once, since the run may go on for hours. A false match only costs a look.
        if (batch.bodies.some((body) => body.includes('"overridden":'))) announce();
      },
      release: () => journal.release().finally(announce),
    };
  }

  return {
    ...parts,
    async store() {
      const store = await parts.store();
      return {
        ...store,
        create: async (run) => followed(store, run, await store.create(run)),
        claim: (run) => store.claim(run).then((journal) => journal && followed(store, run, journal)),
      };
    },
  };
}
