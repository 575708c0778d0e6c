import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parseCapability, parsePack } from '@writ/doctrine';
import { invalid } from '@writ/kernel';

const PACK = join(import.meta.dirname, '../src/pack');
export const GENERATED = join(PACK, 'generated/pack.ts');

/** The built-in pack as a module, since a bundle has no files to read. What each start would parse is parsed here. */
export function generatePack(): string {
  const read = (path: string) => readFileSync(join(PACK, path), 'utf8');
  const { value, problems } = parsePack(read('pack.yaml'), 'built-in:pack.yaml');
  if (!value) throw invalid(problems);
  const capabilities = readdirSync(join(PACK, 'capabilities'))
    .filter((file) => file.endsWith('.md'))
    .sort()
    .map((file) => ({ name: basename(file, '.md'), file: `capabilities/${file}`, text: read(`capabilities/${file}`) }));
  const files = Object.fromEntries(capabilities.map(({ file, text }) => [file, text]));
  const descriptions = Object.fromEntries(
    capabilities.map(({ name, file, text }) => [name, parseCapability(text, { file }).capability?.description]),
  );
  return `// Generated. After editing the pack: node packages/sdk/scripts/generate-pack.ts
import type { Pack } from '@writ/charter';

export const PACK: Pack = ${JSON.stringify({ files, gates: value.gates }, null, 2)};

export const DESCRIPTIONS: Readonly<Record<string, string>> = ${JSON.stringify(descriptions, null, 2)};
`;
}

if (process.argv[1] === import.meta.filename) writeFileSync(GENERATED, generatePack());
