import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { defineConfig, type UserConfig } from 'tsdown';
import { APART, LOADING, oneChunk } from './loading.ts';
import { noticesFor } from './notices.ts';

// Each choice here shortens the start: see "Start-up" in docs/benchmarks.md.
const command = {
  entry: { main: 'src/main.ts', ...Object.fromEntries(APART.map(({ name, file }) => [name, file])) },
  platform: 'node',
  target: 'node22.19',
  // Node's loader of ES modules is itself loaded on first use, and reads every getter of a built-in module.
  format: 'cjs',
  outExtensions: () => ({ js: '.js' }),
  hooks: {
    'build:done': ({ options }) => writeFileSync(join(options.outDir, 'package.json'), '{ "type": "commonjs" }\n'),
  },
  outputOptions: { codeSplitting: { groups: [oneChunk('cli', 'src/entry/cli.ts', 'src/commands/run.ts')] } },
  checks: { legacyCjs: false },
  dts: false,
  report: false,
  copy: ['../../LICENSE', { from: '../web/dist', rename: 'web' }],
  // Less text is less to read and hash, and ASCII needs no decoding. Functions keep their names, for stack traces.
  minify: { compress: true, mangle: { keepNames: { function: true, class: true } }, codegen: { asciiOnly: true } },
  plugins: [
    ...LOADING,
    {
      name: 'notices',
      generateBundle(_, files) {
        const modules = Object.values(files).flatMap((file) => (file.type === 'chunk' ? file.moduleIds : []));
        this.emitFile({ type: 'asset', fileName: 'NOTICES', source: noticesFor(modules) });
      },
    },
  ],
  deps: {
    // The sandbox brings programs that it finds beside its own files. The cluster is installed by those who use it.
    neverBundle: ['@anthropic-ai/sandbox-runtime', '@writ/cluster'],
    onlyBundle: false,
  },
} satisfies UserConfig;

/** The guard's hook, with only the code that it uses. All of that is in the command too, and so in its notices. */
const hook = {
  ...command,
  entry: { hook: 'src/hook.ts' },
  outputOptions: { chunkFileNames: 'hook-[name]-[hash].js' },
  treeshake: { moduleSideEffects: [{ test: /\/packages\/[^/]+\/src\//, sideEffects: false }] },
  copy: [],
  plugins: LOADING,
} satisfies UserConfig;

export default defineConfig([command, hook]);
