const contracts = ['kernel', 'engine-api'];
const belowRuntime = [...contracts, 'doctrine', 'charter', 'commands'];
const parts = ['engines', 'openapi', 'forges', 'agent-[^/]+', 'strategies', 'workspace-git', 'store-sqlite', 'mcp'];
const belowSdk = [...belowRuntime, 'runtime', 'provider-[^/]+', ...parts];
const extensions = ['cluster', 'testing', 'import-v1', 'guard'];

/** What each package may import from this workspace. docs/architecture.md gives the reasons. */
const layers = {
  kernel: [],
  doctrine: ['kernel'],
  'engine-api': ['kernel'],
  charter: ['kernel', 'engine-api', 'doctrine'],
  commands: contracts,
  runtime: belowRuntime,
  ...Object.fromEntries(parts.map((name) => [name, contracts])),
  'provider-[^/]+': [...contracts, 'openapi', 'forges'],
  sdk: belowSdk,
  ...Object.fromEntries(extensions.map((name) => [name, [...belowSdk, 'sdk']])),
  server: ['sdk'],
  web: ['sdk'],
  cli: ['sdk', 'server', ...extensions],
};

/** The runtime's folders from the bottom up. Each may import only those on the lines above it. */
const runtime = [
  ['model'],
  ['registry', 'strategies'],
  ['compile', 'schedule', 'journal', 'secrets'],
  ['classify'],
  ['lifecycle'],
  ['sandbox', 'budget'],
  ['operations'],
  ['placement'],
  ['workers'],
  ['drive', 'view', 'contract'],
  ['session', 'audit'],
  ['preview'],
];

/** The SDK's folders, likewise. Only the files at its top import `service`, which is what a long-lived process adds. */
const sdk = [
  ['api', 'pack', 'plugins', 'declared', 'search'],
  ['telemetry', 'calls'],
  ['assembly'],
  ['authoring'],
  ['catalogue'],
  ['runs'],
  ['dispatch'],
  ['control'],
  ['agents', 'audit', 'contract', 'lanes', 'packs'],
  ['mcp', 'remote', 'service'],
];

const within = (name, folders) => `^packages/${name}/src/(${folders.join('|')})/`;
const inRuntime = (folders) => within('runtime', folders);
const ordered = (name, levels) => [
  ...levels.map((folders, level) => ({
    name: `${name}-order`,
    severity: 'error',
    from: { path: within(name, folders) },
    to: { path: `^packages/${name}/src/`, pathNot: within(name, ['$1', ...levels.slice(0, level).flat()]) },
  })),
  {
    name: 'unlisted-folder',
    comment: `Give the folder a place in the list "${name}".`,
    severity: 'error',
    from: { path: within(name, ['[^/]+']), pathNot: within(name, levels.flat()) },
    to: {},
  },
];

const source = (names) => `^(packages|apps)/(${names.join('|')})/src/`;
const io =
  '^(node:)?(fs|fs/promises|net|tls|dns|http|https|http2|dgram|child_process|worker_threads|sqlite|os|process)$';

module.exports = {
  forbidden: [
    ...Object.entries(layers).map(([name, allowed]) => ({
      name: `layer-${name.replace('-[^/]+', 's')}`,
      severity: 'error',
      from: { path: source([name]) },
      to: { path: '^(packages|apps|tools)/', pathNot: ['^$1/$2/', ...allowed.map((other) => source([other]))] },
    })),
    ...ordered('runtime', runtime),
    ...ordered('sdk', sdk),
    {
      name: 'driver-knows-no-feature',
      severity: 'error',
      from: { path: inRuntime(['drive']) },
      to: { path: '^packages/runtime/src/', pathNot: inRuntime(['drive', 'model', 'schedule']) },
    },
    {
      name: 'unlisted-package',
      comment: 'Give the package a row in `layers`.',
      severity: 'error',
      from: { path: source(['[^/]+']), pathNot: source(Object.keys(layers)) },
      to: {},
    },
    {
      name: 'entry-point-only',
      severity: 'error',
      from: { path: source(['[^/]+']) },
      to: { path: '^(packages|apps)/', pathNot: ['^$1/$2/', '^(packages|apps)/[^/]+/src/(index|internal)\\.ts$'] },
    },
    {
      name: 'only-engines-reach-out',
      comment: 'Everything else is handed a Spawn or a call function. The launcher restarts itself under a newer Node.',
      severity: 'error',
      from: { path: source(['[^/]+']), pathNot: [source(['engines']), '^apps/cli/src/launch/'] },
      to: { path: ['^(node:)?child_process$', '(^|/)node_modules/(execa|undici)/'] },
    },
    {
      name: 'no-io',
      severity: 'error',
      from: {
        path: [
          source(['provider-[^/]+', 'openapi', 'strategies', 'doctrine', 'commands']),
          inRuntime(['schedule', 'model']),
        ],
      },
      to: { path: io },
    },
    { name: 'no-cycles', severity: 'error', from: {}, to: { circular: true } },
    {
      name: 'no-folder-cycles',
      severity: 'error',
      scope: 'folder',
      from: { path: source(['[^/]+']) },
      to: { circular: true },
    },
    {
      name: 'unresolved',
      comment: 'An import of a package that is not declared, which is how most upward imports look.',
      severity: 'error',
      from: {},
      to: { couldNotResolve: true },
    },
  ],
  options: {
    tsPreCompilationDeps: true,
    doNotFollow: { path: 'node_modules' },
    exclude: { path: '^(packages|apps)/[^/]+/(?!src(/|$)|node_modules/)' },
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'node', 'types', 'default'] },
  },
};
