import { writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { defineConfig, type TsdownPlugin, type UserConfig } from 'tsdown';
import { noticesFor } from './notices.ts';

const DOCTRINE = join(import.meta.dirname, '../../packages/doctrine');

/** What is required on first use, by the name that requires it. The bundler itself splits only at `import()`. */
const APART = [
  { id: 're2js', name: 're2', file: createRequire(join(DOCTRINE, 'package.json')).resolve('re2js') },
  { id: './libraries.mjs', name: 'expression-libraries', file: join(DOCTRINE, 'src/expression/libraries.mjs') },
  { id: 'string-width', name: 'string-width', file: createRequire(import.meta.url).resolve('string-width') },
];

const LOADING: TsdownPlugin[] = [
  {
    name: 'apart',
    resolveId(required) {
      const found = APART.find(({ id }) => id === required);
      return found && { id: `./${found.name}.js`, external: true };
    },
  },
  // A file that holds an `import()` cannot use src/launch/code-cache.ts.
  {
    name: 'require-built-ins',
    renderChunk: (code) => code.replace(/\bimport\(("node:[\w/]+")\)/g, 'Promise.resolve(require($1))'),
  },
];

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
