import { subscribe } from 'node:diagnostics_channel';

/** Less than this is not worth slowing V8 down for. */
const HEAVY = { bytes: 4 * 2 ** 20, withinMs: 10_000 };
const FLAGS = {
  heavy: '--optimize-for-size --semi-space-growth-factor=1',
  usual: '--no-optimize-for-size --semi-space-growth-factor=2',
};

let current = FLAGS.usual;
let hasChanged = false;

/**
 * Left to itself, V8 lets some 300 MB of garbage gather while large values pass through a process that holds 15 MB. Its
 * flags are changed only while that lasts, since they cost time, and code that was cached under others is not used.
 */
export function collectSoonerUnderLoad(): void {
  let bytes = 0;
  setInterval(() => {
    if (bytes <= HEAVY.bytes) setFlags(FLAGS.usual);
    bytes = 0;
  }, HEAVY.withinMs).unref();
  subscribe('writ:journal-traffic', (more) => {
    bytes += Number(more);
    if (bytes > HEAVY.bytes) setFlags(FLAGS.heavy);
  });
}

export const hasChangedFlags = (): boolean => hasChanged;

function setFlags(flags: string): void {
  if (flags === current) return;
  [current, hasChanged] = [flags, true];
  process.getBuiltinModule('node:v8').setFlagsFromString(flags);
}
