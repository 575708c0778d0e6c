import {
  closeSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { createRequire, Module } from 'node:module';
import { join, sep } from 'node:path';
import { Script } from 'node:vm';
import { cacheFolder } from './cache-folder.ts';
import { hasChangedFlags } from './heap.ts';

const KEPT_MS = 30 * 24 * 3_600_000;
const OPENING = Buffer.from('(function (exports, require, module, __filename, __dirname) {');
const CLOSING = Buffer.from('\n})');

/** V8's compiled code for one file, with all that these commands have run of it. */
type Entry = { readonly commands: readonly string[]; readonly code?: Buffer };

/**
 * Loads the bundle's command, and the files that it requires, through a cache of compiled code. `enableCompileCache`
 * saves a file before it has run, and so holds few of its functions: a run starts over a quarter slower with it. This
 * cache is made on exit, the first time that each command succeeds.
 */
export function cacheCompiledCode(bundle: string, command: string, first = /^cli-.*\.js$/): void {
  const folder = process.env.NODE_DISABLE_COMPILE_CACHE ? undefined : codeFolder();
  if (!folder) return;
  const unsaved = new Map<string, () => Entry>();
  const loadPlainly = createRequire(join(bundle, '/'));
  const load = (id: string): unknown => {
    if (!id.startsWith('./')) return loadPlainly(id);
    const filename = bundle + sep + id.slice(2);
    const loaded = loadPlainly.cache[filename];
    if (loaded) return loaded.exports;
    // The bundle's code is ASCII. As Latin-1 and in one piece, V8 uses the text where it lies, and neither decodes nor copies it.
    const source = Buffer.concat([OPENING, readFileSync(filename), CLOSING]).toString('latin1');
    // V8 checks only the length of the source, so the name tells one build from another.
    const { size, ctimeMs } = statSync(filename);
    const path = folder + sep + [id.slice(2), size, ctimeMs, process.version, process.arch].join('-');
    const entry = readEntry(path);
    // Only code that Node has compiled itself can use `import()`. Such a file never gets an entry.
    if (!entry.code && /\bimport\(/.test(source)) return loadPlainly(id);
    const script = new Script(source, { filename, cachedData: entry.code });
    const known = script.cachedDataRejected ? [] : entry.commands;
    if (!known.includes(command))
      unsaved.set(path, () => ({ commands: [...known, command], code: script.createCachedData() }));
    const module = Object.assign(new Module(filename), { filename, loaded: true });
    loadPlainly.cache[filename] = module;
    script.runInThisContext().call(module.exports, module.exports, load, module, filename, bundle);
    return module.exports;
  };
  for (const name of readdirSync(bundle)) if (first.test(name)) load(`./${name}`);

  process.on('exit', (status) => {
    if (status !== 0 || unsaved.size === 0 || hasChangedFlags()) return;
    try {
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      for (const [path, entry] of unsaved) writeEntry(path, entry());
      removeOld(folder);
    } catch {
      // Without a cache, the next start is only slower.
    }
  });
}

function codeFolder(): string | undefined {
  try {
    return join(cacheFolder(), 'code');
  } catch {
    // A container may run under a user that has no home.
    return undefined;
  }
}

function readEntry(path: string): Entry {
  try {
    const bytes = readFileSync(path);
    const end = bytes.indexOf('\n');
    return { commands: JSON.parse(bytes.toString('utf8', 0, end)), code: bytes.subarray(end + 1) };
  } catch {
    return { commands: [] };
  }
}

/** V8 trusts what it is given, so a file must be whole, even after a power cut. */
function writeEntry(path: string, { commands, code }: Entry): void {
  const draft = `${path}.${process.pid}`;
  const file = openSync(draft, 'wx', 0o600);
  writeFileSync(file, `${JSON.stringify(commands)}\n`);
  writeFileSync(file, code ?? '');
  fsyncSync(file);
  closeSync(file);
  renameSync(draft, path);
}

function removeOld(folder: string): void {
  for (const path of readdirSync(folder).map((name) => join(folder, name))) {
    if (Date.now() - statSync(path).mtimeMs > KEPT_MS) rmSync(path);
  }
}
