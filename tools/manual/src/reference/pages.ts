import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { capabilitySchema, charterSchema } from '@writ/doctrine';
import { createWrit } from '@writ/sdk';
import type { Folder } from '../files.ts';
import { commandsPage } from './commands.ts';
import { keyTable, type Schema } from './keys.ts';
import { page } from './markdown.ts';
import { operationsPage } from './operations.ts';

/** The pages of docs/reference. */
export async function referencePages(): Promise<Folder> {
  const empty = mkdtempSync(join(tmpdir(), 'writ-reference-'));
  const writ = createWrit({ cwd: empty, env: { HOME: empty, WRIT_HOME: join(empty, 'state') } });
  try {
    return {
      'capability.md': capabilityPage(capabilitySchema()),
      'charter.md': charterPage(charterSchema()),
      'commands.md': await commandsPage(),
      'operations.md': await operationsPage(writ),
    };
  } finally {
    await writ.close();
    rmSync(empty, { recursive: true });
  }
}

const capabilityPage = (schema: Schema) =>
  page(
    'Capability keys',
    '[The format](../format.md) and [Steps](../steps.md) explain them. `writ schema` prints them as JSON Schema.',
    '## At the top level',
    keyTable(schema),
    '## On a step',
    keyTable(schema.definitions?.step ?? {}),
  );

const charterPage = (schema: Schema) =>
  page(
    'Charter keys',
    'The keys of [`writ.yaml`](../charter.md). `writ schema charter` prints them as JSON Schema.',
    keyTable(schema),
  );
