// What the bundle loads, and when. All of it shortens the start: see "Start-up" in docs/benchmarks.md.
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type { Rolldown, TsdownPlugin } from 'tsdown';

const DOCTRINE = join(import.meta.dirname, '../../packages/doctrine');

/** What is required on first use, by the name that requires it. The bundler itself splits only at `import()`. */
export const APART = [
  { id: 're2js', name: 're2', file: createRequire(join(DOCTRINE, 'package.json')).resolve('re2js') },
  { id: './libraries.mjs', name: 'expression-libraries', file: join(DOCTRINE, 'src/expression/libraries.mjs') },
  { id: 'string-width', name: 'string-width', file: createRequire(import.meta.url).resolve('string-width') },
];

export const LOADING: TsdownPlugin[] = [
  {
    name: 'apart',
    resolveId(required) {
      const found = APART.find(({ id }) => id === required);
      return found && { id: `./${found.name}.js`, external: true };
    },
  },
  // A file that holds an `import()` cannot use src/launch/code-cache.ts.
  {
    name: 'require-not-import',
    renderChunk: (code) =>
      code.replace(/\bimport\(("(?:node:[\w/]+|\.\/[\w-]+\.js)")\)/g, 'Promise.resolve(require($1))'),
  },
  { name: 'built-ins-on-first-use', renderChunk: requireOnFirstUse },
  {
    name: 'cel-on-first-use',
    transform: { filter: { id: /cel-js\/lib\/evaluator\.js$/ }, handler: celOnFirstUse },
  },
];

/** As it loads, cel-js registers every standard function, and makes an environment that Writ does not use. */
function celOnFirstUse(code: string): string {
  const changed = code
    .replace('const globalEnvironment = new', 'const globalEnvironment = /* @__PURE__ */ new')
    .replace(
      /^const globalRegistry = [\s\S]*?\n\n([\s\S]*?: )globalRegistry\n/m,
      (all, between) =>
        `let standard\nfunction makeStandard() {\n${all.split('\n\n')[0]}\nreturn globalRegistry\n}\n${between}(standard ??= makeStandard())\n`,
    );
  if (changed.includes('makeStandard()') && changed.includes('globalEnvironment = /* @__PURE__ */')) return changed;
  throw new Error('cel-js has changed: adapt celOnFirstUse to it, or remove it and run `npm run bench start-up`');
}

/** Node takes milliseconds to load `node:crypto` or `node:child_process`, and many commands never call them. */
function requireOnFirstUse(chunk: string): string {
  let code = chunk;
  for (const [line, name, call] of chunk.matchAll(/^let (node_\w+) = (require\("node:[\w/]+"\));$/gm)) {
    // One that is used whole, and not only for its members, stays as it is.
    if (chunk.match(new RegExp(`\\b${name}\\b(?!\\.)`, 'g'))?.length !== 1) continue;
    code = code.replace(line, `let ${name};`).replace(new RegExp(`\\b${name}\\.`, 'g'), `(${name} ??= ${call}).`);
  }
  return code;
}

/** These belong to `main.js`, which must load on any Node. */
const LAUNCHER = /\/apps\/cli\/(package\.json|src\/launch\/)/;

/** Puts these files and all that they import in one. Left alone, the bundler makes fifty, and each takes time to load. */
export function oneChunk(name: string, ...files: string[]): Rolldown.CodeSplittingGroup {
  const reached = new Set<string>();
  return {
    includeDependenciesRecursively: false,
    name(id, graph) {
      if (reached.size === 0) {
        for (const file of files) reached.add(join(import.meta.dirname, file));
        for (const each of reached) for (const id of graph.getModuleInfo(each)?.importedIds ?? []) reached.add(id);
      }
      return reached.has(id) && !LAUNCHER.test(id) ? name : null;
    },
  };
}
