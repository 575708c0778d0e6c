import { type GuardOptions, withDefaults } from './model/options.ts';

export type Guard = ReturnType<typeof createGuard>;

/** The guard's commands. Each loads its code when it is called, and throws a `WritError` if it fails. */
export function createGuard(given: GuardOptions = {}) {
  const options = withDefaults(given);
  const lazily =
    <Request, Result>(load: () => Promise<(own: typeof options, request: Request) => Promise<Result>>) =>
    async (request: Request) =>
      (await load())(options, request);
  return {
    install: lazily(async () => (await import('./install/install.ts')).install),
    uninstall: lazily(async () => (await import('./install/install.ts')).uninstall),
    status: async () => (await import('./install/status.ts')).status(options),
    check: lazily(async () => (await import('./judge/check.ts')).check),
    log: lazily(async () => (await import('./record/entries.ts')).log),
    approve: lazily(async () => (await import('./record/answers.ts')).approve),
    reject: lazily(async () => (await import('./record/answers.ts')).reject),
    undo: lazily(async () => (await import('./record/undo.ts')).undo),
  };
}
