import { type PlanRequest, type Target, WritError } from '@writ/sdk';
import type { Session } from '../frame/command.ts';
import { usageError } from '../frame/parse.ts';

const { createReadStream } = process.getBuiltinModule('node:fs');

/** Far above what a capability or its inputs may hold: it only keeps an endless stream out of memory. */
const MOST_BYTES = 64 * 1024 * 1024;

export const CAPABILITY_ARGS = {
  capability: { help: 'A name under capabilities/, a path, or - for standard input', complete: 'capability' },
  inputs: {
    label: 'name=value',
    help: 'Its inputs. A list is JSON or comma-separated',
    optional: true,
    many: true,
    complete: 'input',
  },
} as const;

export const INPUTS_FLAG = { value: 'FILE', help: 'Read inputs from a JSON or YAML file, or - for standard input' };

export const COMMIT_FLAGS = {
  repo: { value: 'URL', help: 'Work on a commit of this repository, which may supply the capability' },
  ref: { value: 'SHA', help: 'That commit, or a branch or tag. Default: the default branch' },
};

/** What `plan` and `run` were asked to work on. */
export async function readRequest(
  command: string,
  { capability, inputs }: { readonly capability: string; readonly inputs: readonly string[] },
  { inputs: file, repo, ref }: { readonly [Flag in 'inputs' | 'repo' | 'ref']: string | undefined },
  { server }: Pick<Session, 'server'>,
): Promise<PlanRequest> {
  if (capability === '-' && file === '-') {
    throw usageError('standard input cannot hold both the capability and its inputs', command);
  }
  const values = new Map<string, string>();
  for (const word of inputs) {
    const [, name, value = ''] = /^([^=]+)=(.*)$/s.exec(word) ?? [];
    if (name === undefined) throw usageError(`expected an input as name=value, but got "${word}"`, command);
    if (values.has(name)) throw usageError(`input "${name}" is given twice`, command);
    values.set(name, value);
  }
  // A path names the user's own file, which a server does not have.
  const isSent = server !== undefined && repo === undefined && /\.(md|ya?ml)$|^\.{0,2}\//i.test(capability);
  return {
    ...(isSent ? await readSource(capability) : await readTarget(capability)),
    repo,
    ref,
    inputs: Object.fromEntries(values),
    ...(file !== undefined && { inputsFile: await readSource(file) }),
  };
}

export async function readTarget(word: string): Promise<Target> {
  return word === '-' ? readSource(word) : { capability: word };
}

/** A file, or standard input for `-`. */
export async function readSource(path: string): Promise<{ text: Uint8Array; file: string }> {
  const file = path === '-' ? 'stdin' : path;
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of path === '-' ? process.stdin : createReadStream(path)) {
      size += chunk.length;
      if (size > MOST_BYTES) throw new Error('it is larger than 64 MiB');
      chunks.push(chunk);
    }
  } catch (error) {
    const cause = (error as Error).message.replace(/^E[A-Z]+: ([^,]+),.*/s, '$1');
    throw new WritError('invalid', `cannot read ${file}: ${cause}`);
  }
  return { text: Buffer.concat(chunks), file };
}
