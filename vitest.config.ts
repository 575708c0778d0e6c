import { defineConfig } from 'vitest/config';

/** Where .ci/run collects the counts. */
const reports = process.env.WRIT_TEST_REPORTS;

export default defineConfig({
  test: {
    // The default leaves one core idle, which on two cores is half of them.
    maxWorkers: '100%',
    testTimeout: 60_000,
    hookTimeout: 120_000,
    ...(reports && { reporters: ['default', 'json'], outputFile: `${reports}/${process.pid}.json` }),
    projects: [
      {
        extends: true,
        test: {
          name: 'unit',
          include: ['{packages,apps,tools}/*/test/**/*.test.ts'],
          exclude: ['**/*.{real,install}.test.ts', '**/node_modules/**'],
          // Writ keeps no global state, so test files can share a process and load each module once.
          isolate: false,
        },
      },
      {
        extends: true,
        test: {
          name: 'real',
          include: ['{packages,apps,tools}/*/test/**/*.real.test.ts'],
          testTimeout: 300_000,
          hookTimeout: 300_000,
        },
      },
      {
        extends: true,
        test: {
          name: 'install',
          include: ['{packages,apps,tools}/*/test/**/*.install.test.ts'],
          globalSetup: 'apps/cli/test/pack.ts',
          testTimeout: 600_000,
          hookTimeout: 600_000,
        },
      },
    ],
  },
});
