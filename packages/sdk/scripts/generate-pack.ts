import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseCapability } from '@writ/doctrine';

const PACK = join(import.meta.dirname, '../src/pack');
export const GENERATED = join(PACK, 'generated/pack.ts');

/** The built-in pack as a module, since a bundle has no files to read. Descriptions spare `writ list` the parsing. */
export function generatePack(): string {
  const names = readdirSync(join(PACK, 'capabilities'))
    .flatMap((file) => /^(.+)\.md$/.exec(file)?.[1] ?? [])
    .sort();
  const read = (path: string) => readFileSync(join(PACK, path), 'utf8');
  const files = ['pack.yaml', ...names.map((name) => `capabilities/${name}.md`)].map((path) => [path, read(path)]);
  const descriptions = names.map((name) => {
    const file = `capabilities/${name}.md`;
    return [name, parseCapability(read(file), { file }).capability?.description];
  });
  const table = (name: string, entries: unknown[][]) =>
    `export const ${name}: Readonly<Record<string, string>> = ${JSON.stringify(Object.fromEntries(entries), null, 2)};\n`;
  const notice = '// Generated. After editing the pack: node packages/sdk/scripts/generate-pack.ts\n';
  return [notice, table('FILES', files), table('DESCRIPTIONS', descriptions)].join('\n');
}

if (process.argv[1] === import.meta.filename) writeFileSync(GENERATED, generatePack());
