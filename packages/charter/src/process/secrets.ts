import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import type { SecretSource } from '@writ/doctrine';
import type { CommandReply, Environment } from '@writ/engine-api';
import { type ErrorData, isCut } from '@writ/kernel';
import { expandHome } from '../load/project.ts';
import { causeOf } from '../load/reading.ts';
import type { Charter } from '../model.ts';

export interface SecretHost {
  readonly env: Environment;
  /** Runs a program in the project's folder. Undefined if it is not installed. */
  run(argv: readonly string[]): Promise<CommandReply | undefined>;
}

type Lookup = { readonly value: string } | { readonly why: string };

/** Reads every secret of the charter. One that is missing matters only to a step that uses it, so none throws. */
export async function loadSecrets(
  { secrets, project }: Pick<Charter, 'secrets' | 'project'>,
  host: SecretHost,
): Promise<{ values: Record<string, string>; missing: Record<string, ErrorData> }> {
  const values: Record<string, string> = {};
  const missing: Record<string, ErrorData> = {};
  // One at a time, since a password manager may ask to be unlocked.
  for (const [name, source] of Object.entries(secrets)) {
    const found = await lookUp(source, project, host);
    if ('value' in found) values[name] = found.value;
    else {
      const hint = `${remedy(source)}, or change secrets.${name} in writ.yaml.`;
      missing[name] = { code: 'secret_missing', message: `the secret ${name} is missing: ${found.why}`, hint };
    }
  }
  return { values, missing };
}

async function lookUp(source: SecretSource, project: string, { env, run }: SecretHost): Promise<Lookup> {
  if ('env' in source) {
    const value = env[source.env];
    return value ? { value } : { why: `the variable ${source.env} is ${value === '' ? 'empty' : 'not set'}` };
  }
  if ('file' in source) {
    const file = resolve(project, expandHome(source.file));
    return readFile(file, 'utf8').then(
      (text) => fromText(text, `${file} is empty`),
      (error) => ({ why: `cannot read ${file}: ${causeOf(error)}` }),
    );
  }
  const [program] = source.command;
  try {
    const reply = await run(source.command);
    if (!reply) return { why: `${program} is not installed` };
    // What a failing helper prints may hold the secret, which is not yet known and so cannot be masked.
    if (reply.exitCode !== 0) return { why: `${program} exited with status ${reply.exitCode}` };
    return isCut(reply.stdout)
      ? { why: `${program} printed too much` }
      : fromText(reply.stdout, `${program} printed nothing`);
  } catch (error) {
    return { why: causeOf(error) };
  }
}

function fromText(text: string, ifEmpty: string): Lookup {
  const value = text.replace(/^\uFEFF|\r?\n$/g, '');
  return value ? { value } : { why: ifEmpty };
}

function remedy(source: SecretSource): string {
  if ('env' in source) return `Set ${source.env}`;
  return 'file' in source ? `Put it in ${source.file}` : 'Run its command yourself to see why';
}
