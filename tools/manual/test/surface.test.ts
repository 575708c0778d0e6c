import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratch } from '@writ/testbed';
import { expect, test } from 'vitest';
import { surfaceOf } from '../src/api/surface.ts';

test('a surface follows every kind of re-export, and holds the hidden types that it mentions', () => {
  const folder = scratch();
  const files = {
    index:
      "export { open as start } from './open.ts';\nexport type * from './model.ts';\nexport { Json } from 'other';",
    model: 'export type Mode = 1 | 2;',
    open: "import type { Options } from './options.ts';\nexport declare function open(options: Options): void;\nexport declare const unused: 1;",
    options:
      "type Depth = number;\ntype Quoted = 1;\nexport interface Options { depth: Depth; kind: 'Quoted' }\nexport {};",
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, `${name}.d.ts`), text);

  expect(surfaceOf(join(folder, 'index.d.ts'))).toEqual({
    exported: [
      "export { Json } from 'other';",
      'export type Mode = 1 | 2;',
      'export function start(options: Options): void;',
    ],
    mentioned: ['type Depth = number;', "interface Options { depth: Depth; kind: 'Quoted' }"],
  });
});
