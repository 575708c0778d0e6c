import type * as loaded from './simulate.ts';

/** Only tests need its code, so it loads on first use. Only for Writ's own packages. */
export const simulateRun: typeof loaded.simulateRun = async (...args) =>
  (await import('./simulate.ts')).simulateRun(...args);
