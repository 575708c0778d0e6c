import { defineConfig } from 'tsdown';

export default defineConfig({
  entry: 'src/main.ts',
  platform: 'node',
  target: 'node22.19',
  fixedExtension: false,
  dts: false,
  report: false,
  copy: [{ from: '../web/dist', rename: 'web' }],
  // Less text is less to read and hash at each start. Names stay, for stack traces.
  minify: { compress: true, mangle: false },
  deps: {
    // The sandbox brings programs that it finds beside its own files. The cluster is installed by those who use it.
    neverBundle: ['@anthropic-ai/sandbox-runtime', '@writ/cluster'],
    onlyBundle: false,
  },
});
