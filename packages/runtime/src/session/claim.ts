import type { Charter } from '@writ/charter';
import { hasCode } from '@writ/kernel';
import { refuseIfDamaged } from '../journal/chain.ts';
import { readState } from '../journal/read.ts';
import type { Credentials } from '../model/credentials.ts';
import type { Parts } from '../model/parts.ts';
import { itemsOf, type Plan } from '../model/plan.ts';
import { pinnedCharter } from '../model/stored/pinned.ts';
import { loadCredentials } from '../secrets/credentials.ts';
import { withVault } from '../secrets/vault.ts';
import { type Session, type SessionOptions, sessionOf } from './session.ts';

/** Takes over an existing run, or returns undefined while it has another owner. `today` is its project's charter now, if it is still there. */
export async function claimRun(
  parts: Parts,
  id: string,
  options: SessionOptions & { today: Charter | undefined },
): Promise<Session | undefined> {
  const store = await parts.store();
  const journal = await store.claim(id);
  if (!journal) return undefined;
  try {
    await refuseIfDamaged(store, journal, id);
    const first = await readState({ ...store, entries: (run) => store.entries(run, { limit: 1 }) }, id, {
      wanted: () => true,
      open: (event) => event,
    });
    const pinned = pinnedCharter(first.state.start);
    const credentials = await loadCredentials(parts, pinned);
    const keeping = await withVault(journal, parts, id, credentials);
    const read = () => readState(store, id, { wanted: () => true, open: credentials.secrets.unseal });
    const { state, seq, outputs } = await read().catch(async (error) => {
      if (!hasCode(error, 'secret_missing')) throw error;
      await connectAll(parts, first.state.plan, credentials);
      return read();
    });
    // Nothing is probed or repeated while a program of the last owner's could still be at it.
    const groups = [...state.working].flatMap((node) => node.groups ?? []);
    await Promise.all(groups.map((group) => parts.processes.stop(group)));
    const { policy } = pinnedCharter(state.start);
    return sessionOf(
      parts,
      { journal: keeping, state, seq, credentials, outputs },
      options.today ? [policy, options.today.policy] : [policy],
      options,
    );
  } catch (error) {
    await journal.release();
    throw error;
  }
}

/** A provider's credential is known only once it has connected. */
async function connectAll(parts: Parts, plan: Plan, credentials: Credentials): Promise<void> {
  const used = new Set(
    itemsOf(plan).map((item) => item.kind === 'primitive' && item.work.type === 'operation' && item.work.provider),
  );
  const providers = [...parts.providers.values()].filter(({ name }) => used.has(name));
  await Promise.allSettled(providers.map((provider) => credentials.connect(provider, {})));
}
