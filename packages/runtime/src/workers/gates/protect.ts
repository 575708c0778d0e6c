import { posix } from 'node:path';

/** The paths that a gate's `protect` covers. A pattern that names a folder covers all that is in it. */
export async function protectedAmong(paths: readonly string[], patterns: readonly string[]): Promise<string[]> {
  const { default: picomatch } = await import('picomatch');
  const globs = patterns.map((pattern) => posix.normalize(pattern).replace(/^\/|\/$/g, ''));
  const covers = picomatch(
    globs.flatMap((glob) => (glob === '.' ? '**' : [glob, `${glob}/**`])),
    { dot: true, nonegate: true, flags: 's' },
  );
  return paths.filter((path) => covers(path));
}
