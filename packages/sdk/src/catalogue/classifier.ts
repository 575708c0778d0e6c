import { loadCredentials } from '@writ/runtime';
import { classifierOf } from '@writ/runtime/internal';
import type { Project } from '../assembly/assembly.ts';

/** What it takes to judge actions outside a run. No secret's command is run. */
export async function classifierFor({ charter, parts }: Project) {
  const secrets = Object.fromEntries(Object.entries(charter.secrets).filter(([, source]) => !('command' in source)));
  const credentials = await loadCredentials(parts, { ...charter, secrets });
  return { classifier: classifierOf({ parts, charter, credentials }), secrets: credentials.secrets };
}
