import { expect, onTestFinished, test } from 'vitest';
import { connect, type FreshSite, inChild, startRun } from './site.ts';

const PATIENCE = { timeout: 30_000, interval: 10 };

export function ownerContract(open: FreshSite): void {
  test('a run has one owner within a process', async () => {
    const site = await open();
    const [store, other] = [await connect(site), await connect(site)];
    const journal = await startRun(store, 'a');
    expect([await store.claim('a'), await other.claim('a')]).toEqual([undefined, undefined]);

    await journal.release();
    const claims = await Promise.all([other.claim('a'), store.claim('a'), other.claim('a')]);
    expect(claims.filter(Boolean)).toHaveLength(1);
    await journal.release();
    expect(await store.claim('a')).toBeUndefined();
    await expect(journal.append({ bodies: ['2'] })).rejects.toMatchObject({ code: 'store_failed' });
  });

  test('a run cannot be created twice, nor claimed before it is created', async () => {
    const store = await connect(await open());
    await (await startRun(store, 'a')).release();
    await expect(store.create('a')).rejects.toMatchObject({ code: 'conflict' });
    await expect(store.claim('b')).rejects.toMatchObject({ code: 'not_found' });
  });

  test('closing a store gives up its runs', async () => {
    const site = await open();
    const [store, other] = [await connect(site), await connect(site)];
    await startRun(store, 'a');
    await store.close();
    expect(await other.claim('a')).toBeDefined();
  });

  test('a killed owner leaves its run interrupted and whole, though its own child lives on', async () => {
    const site = await open();
    const owner = inChild(
      site,
      `const journal = await startRun(store, 'a');
       await store.takeTurn('deploy', { run: 'a', step: '' });
       const { spawn } = await import('node:child_process');
       console.log(spawn(process.execPath, ['--eval', 'setTimeout(() => {}, 60000)'], { stdio: 'ignore' }).pid);
       for (;;) {
         await journal.append({ bodies: ['1', '2', '3'] });
         await new Promise((resolve) => setTimeout(resolve, 1));
       }`,
    );
    const orphan = Number(await owner.nextLine());
    onTestFinished(() => void process.kill(orphan, 'SIGKILL'));
    const store = await connect(site);
    const status = async () => (await store.runs({ idPrefix: 'a' }))[0]?.status;
    await startRun(store, 'b');
    const head = async () => (await store.takeTurn('deploy', { run: 'b', step: '' })).run;
    expect([await status(), await store.claim('a'), await head()]).toEqual(['running', undefined, 'a']);

    await owner.kill();
    await expect.poll(status, PATIENCE).toBe('interrupted');
    expect(await head()).toBe('b');
    expect(await store.claim('a')).toBeDefined();
    expect(await status()).toBe('running');
    expect((await store.entries('a')).length % 3).toBe(1);
    expect(await store.check()).toEqual([]);
  });

  test('being watched never fails a claim, and a run that ends normally never reads interrupted', async () => {
    const site = await open();
    const store = await connect(site);
    const owner = inChild(
      site,
      `let journal = await startRun(store, 'a');
       for (let round = 0; journal && round < 200; round++) {
         await journal.append({ bodies: ['1'], summary: summary('a') });
         await journal.append({ bodies: ['2'], summary: summary('a', { status: 'failed' }) });
         await journal.release();
         journal = await store.claim('a');
       }
       console.log(journal ? 'claimed each time' : 'refused');`,
    );
    let outcome: string | undefined;
    owner.nextLine().then((line = 'died') => {
      outcome = line;
    });
    const seen = new Set<string>();
    while (outcome === undefined) {
      for (const { status } of await store.runs()) seen.add(status);
      await new Promise(setImmediate);
    }
    expect(outcome).toBe('claimed each time');
    expect([...seen]).not.toContain('interrupted');
  });

  test('sixteen processes set up one new store at once, and one of them gets a contested run', async () => {
    const site = await open();
    const children = Array.from({ length: 16 }, (_, index) =>
      inChild(
        site,
        `await startRun(store, 'run${index}');
         console.log(await startRun(store, 'contested').then(() => 'owner', (error) => error.code));`,
      ),
    );
    const answers = await Promise.all(children.map((child) => child.nextLine()));
    expect(answers.sort()).toEqual([...Array(15).fill('conflict'), 'owner']);

    const store = await connect(site);
    expect(await store.runs({ status: ['running'] })).toHaveLength(17);
    expect((await store.ledger()).map(({ seq }) => seq)).toEqual(Array.from({ length: 17 }, (_, index) => index + 1));
  });
}
