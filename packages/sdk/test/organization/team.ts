import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratch } from '@writ/testbed';
import { onTestFinished } from 'vitest';
import { createWrit } from '../../src/index.ts';
import { project } from '../project.ts';

export const WRITE = 'steps:\n  - {id: ship, provider: files, args: write prod.txt, with: {content: v1}}';

/** A project under a floor. `later` gives another Writ on the same store, as after a restart. */
export function team(floor: string, files = {}, { env = {}, ...options } = {}) {
  const file = join(scratch({ 'policy.yaml': floor }), 'policy.yaml');
  const made = project(files, { ...options, env: { ...env, WRIT_POLICY: file } });
  return {
    ...made,
    floor: file,
    setFloor: (text: string) => writeFileSync(file, text),
    has: (path: string) => existsSync(join(made.dir, path)),
    later(cwd = made.dir) {
      const writ = createWrit({ cwd, env: made.env, ...options });
      onTestFinished(() => writ.close());
      return writ;
    },
  };
}
