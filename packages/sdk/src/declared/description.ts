import { mkdir, readFile, rename, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { decode } from '@writ/doctrine';
import { sha256, toErrorData, WritError } from '@writ/kernel';
import { readDescription, type Table } from '@writ/openapi';

const LARGEST_MB = 32;
const MOST_BYTES = LARGEST_MB * 1024 * 1024;

/** The table of a description. It is kept under `home`, so a description is parsed once for each change to it. */
export async function loadTable(file: string, home: string): Promise<Table> {
  const found = await stat(file).catch(() => undefined);
  if (!found?.isFile()) throw new WritError('invalid', 'there is no such file', { hint: `Writ looked for ${file}.` });
  if (found.size > MOST_BYTES) {
    throw new WritError('too_large', `it is larger than the limit of ${LARGEST_MB} MB`, {
      hint: 'Keep only the paths that you use.',
    });
  }
  // Another install of Writ may read the same description differently.
  const reader = await stat(new URL(import.meta.url));
  const stamp = [found.ino, found.size, found.mtimeMs, found.ctimeMs, reader.ctimeMs].join();
  const copy = join(home, 'cache', 'openapi', `${sha256(file)}.json`);
  const kept = await readFile(copy, 'utf8')
    .then(JSON.parse)
    .catch(() => undefined);
  if (kept?.stamp === stamp) return kept.table;

  const text = decode(await readFile(file), 'it', MOST_BYTES);
  const table = readDescription(await parse(text, file), { prose: true });
  // Without the copy, the next command is only slower.
  await save(copy, JSON.stringify({ stamp, table })).catch(() => {});
  return table;
}

async function save(path: string, text: string): Promise<void> {
  const draft = `${path}.${crypto.randomUUID()}`;
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  await writeFile(draft, text);
  await rename(draft, path);
}

/** A parser's own message can quote the file, which may be any file of the user's, so only the place is passed on. */
async function parse(text: string, file: string): Promise<unknown> {
  const broken = (format: string, offset: number) => {
    const place = offset >= 0 ? ` at line ${text.slice(0, offset).split('\n').length}` : '';
    return new WritError('invalid', `it is not valid ${format}${place}`);
  };
  if (/^\s*\{/.test(text)) {
    try {
      return JSON.parse(text);
    } catch (error) {
      if (!/\.ya?ml$/.test(file)) throw broken('JSON', Number(/position (\d+)/.exec(String(error))?.[1]));
    }
  }
  const document = (await import('yaml')).parseDocument(text, { merge: true, uniqueKeys: false, prettyErrors: false });
  if (document.errors[0]) throw broken('YAML', document.errors[0].pos[0]);
  try {
    return document.toJS({ maxAliasCount: 10_000 });
  } catch (error) {
    throw new WritError('invalid', `its YAML aliases cannot be expanded: ${toErrorData(error).message}`);
  }
}
