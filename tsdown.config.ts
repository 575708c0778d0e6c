import { cpSync, existsSync } from 'node:fs';
import { join, relative } from 'node:path';
import { defineConfig } from 'tsdown';
import { libraries } from './scripts/libraries.ts';

const root = import.meta.dirname;
/** Where `tsconfig.libraries.json` puts them. One pass over the workspace is far quicker than one for each package. */
const declarations = join(root, '.cache/declarations');
/** A library has those of these that exist. Temporal bundles the workflow by itself, from beside the worker. */
const ENTRIES = { index: 'src/index.ts', internal: 'src/internal.ts', workflow: 'src/temporal/workflow.ts' };

// Inside the workspace a library is used from its source. This builds what is published.
export default defineConfig(
  libraries().map(({ name, folder }) => ({
    name,
    cwd: folder,
    entry: Object.fromEntries(Object.entries(ENTRIES).filter(([, file]) => existsSync(join(folder, file)))),
    platform: 'node' as const,
    target: 'node22.19',
    fixedExtension: false,
    dts: false,
    report: false,
    checks: { pluginTimings: false },
    onSuccess() {
      cpSync(join(declarations, relative(root, folder), 'src'), join(folder, 'dist/types'), { recursive: true });
    },
  })),
);
