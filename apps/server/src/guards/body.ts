import { WritError } from '@writ/sdk';
import { isObject } from '@writ/sdk/internal';
import type { Exchange } from '../context.ts';

const MIB = 1024 * 1024;

/** The request's bytes. It keeps no more than `limit` of them, whatever length was declared. */
export async function readBody(c: Exchange, limit = MIB): Promise<Buffer<ArrayBuffer>> {
  const tooLarge = () => new WritError('too_large', `the request's body is over ${limit / MIB} MiB`);
  if (Number(c.req.header('content-length')) > limit) throw tooLarge();
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of c.env.incoming.iterator({ destroyOnReturn: false })) {
    size += chunk.length;
    if (size > limit) throw tooLarge();
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** No body is the same as `{}`. */
export async function readObject(c: Exchange): Promise<Record<string, unknown>> {
  const text = (await readBody(c)).toString();
  let value: unknown;
  try {
    value = JSON.parse(text || '{}');
  } catch (error) {
    throw new WritError('invalid', `the request's body is not JSON: ${(error as Error).message}`);
  }
  if (isObject(value)) return value;
  throw new WritError('invalid', "the request's body is not a JSON object");
}
