import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { onTestFinished } from 'vitest';
// By path: engine-api's own tests may use this package, and the workspace allows no cycle.
import type { Journal, RunSummary, Store } from '../../../../packages/engine-api/src/index.ts';

/** A store is opened by calling the export `factory` of the module at the URL `module` with `options`. */
export type StoreSite = { readonly module: string; readonly factory: string; readonly options: object };
export type FreshSite = () => StoreSite | Promise<StoreSite>;

/** Opens the store in this process, until the test ends. */
export async function connect({ module, factory, options }: StoreSite): Promise<Store> {
  const store: Store = await (await import(module))[factory](options);
  onTestFinished(() => store.close());
  return store;
}

export function summary(id: string, changes: Partial<RunSummary> = {}): RunSummary {
  return { id, capability: 'release', project: '/app', actor: 'person', status: 'running', startedAt: 1, ...changes };
}

export async function startRun(store: Store, id: string, changes: Partial<RunSummary> = {}): Promise<Journal> {
  const journal = await store.create(id);
  await journal.append({ bodies: ['"started"'], summary: summary(id, changes), ledger: 'started' });
  return journal;
}

/** Runs `code`, which sees `store`, `summary` and `startRun`, in a process that lives until it is killed. */
export function inChild({ module, factory, options }: StoreSite, code: string) {
  const program = `
    const summary = (id, changes) => ({ ...${JSON.stringify(summary(''))}, id, ...changes });
    const startRun = async (store, id) => {
      const journal = await store.create(id);
      await journal.append({ bodies: ['"started"'], summary: summary(id), ledger: 'started' });
      return journal;
    };
    const store = await (await import(${JSON.stringify(module)})).${factory}(${JSON.stringify(options)});
    process.stdin.resume().on('end', () => store.close().finally(() => process.exit()));
    ${code}`;
  const child = spawn(process.execPath, ['--input-type=module', '--eval', program], {
    env: {},
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const exited = once(child, 'exit');
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const kill = async () => {
    child.kill('SIGKILL');
    await exited;
  };
  onTestFinished(kill);
  return { kill, nextLine: async (): Promise<string | undefined> => (await lines.next()).value };
}
