import { writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { defineConfig } from 'tsdown';
import { noticesFor } from './notices.ts';

const RE2 = createRequire(join(import.meta.dirname, '../../packages/doctrine/package.json')).resolve('re2js');

// Each choice here shortens the start: see "Start-up" in docs/benchmarks.md.
export default defineConfig({
  entry: { main: 'src/main.ts', re2: RE2 },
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
    // The bundler splits only at `import()`, so the regex engine, which is required on first use, is split by hand.
    { name: 're2-apart', resolveId: (id) => (id === 're2js' ? { id: './re2.js', external: true } : null) },
    // A file that holds an `import()` cannot use src/launch/code-cache.ts.
    {
      name: 'require-built-ins',
      renderChunk: (code) => code.replace(/\bimport\(("node:[\w/]+")\)/g, 'Promise.resolve(require($1))'),
    },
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
});
