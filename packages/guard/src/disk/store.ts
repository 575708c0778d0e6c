import type { Store } from '@writ/engine-api';
import { homeOf } from '@writ/kernel/internal';
import { openBacking } from '@writ/sdk/internal';
import type { Options } from '../model/options.ts';

/** Hands over a way to the store that runs use. It is opened only if the work asks for it. */
export async function withLazyStore<T>(
  { cwd, env }: Options,
  work: (store: () => Promise<Store>) => Promise<T>,
): Promise<T> {
  let opened: Promise<Store> | undefined;
  let store: Store | undefined;
  try {
    return await work(
      () => (opened ??= openBacking({}, { cwd, env, home: homeOf(env) }).then((each) => (store = each.store))),
    );
  } finally {
    // One that is still opening is locked, and the answer must not wait for it.
    if (store) await store.close();
    else opened?.then((late) => late.close()).catch(() => {});
  }
}

export function withStore<T>(options: Options, work: (store: Store) => Promise<T>): Promise<T> {
  return withLazyStore(options, async (store) => work(await store()));
}
