import { WritError } from '@writ/sdk';
import * as z from 'zod';
import type { Exchange } from '../context.ts';
import { readObject } from '../guards/body.ts';

/** What a request says in its path and its query or body, as one object. The call checks it. */
export async function readRequest(c: Exchange, schema: z.ZodObject): Promise<Record<string, unknown>> {
  const query = Object.entries(c.req.queries());
  const isPost = c.req.method === 'POST';
  if (isPost && query[0]) throw new WritError('invalid', `"${query[0][0]}" belongs in the body, not in the query`);
  const typed = query.flatMap(([key, texts = []]) =>
    texts.join('') ? [[key, fromText(texts, schema.shape[key])]] : [],
  );
  const given: Record<string, unknown> = isPost ? await readObject(c) : Object.fromEntries(typed);
  const inPath: Record<string, string> = c.req.param();
  for (const [key, value] of Object.entries(inPath)) {
    if (key in given && given[key] !== value) throw new WritError('invalid', `"${key}" differs from the path`);
  }
  return { ...given, ...inPath };
}

/** By the field's declared type. Text that does not fit stays text, for the schema to refuse. */
function fromText(texts: readonly string[], field: z.ZodType | undefined): unknown {
  const type = field instanceof z.ZodOptional ? field.unwrap() : field;
  if (type instanceof z.ZodArray) return texts.flatMap((each) => each.split(','));
  const text = texts.at(-1) ?? '';
  if (type instanceof z.ZodNumber && /^-?\d+$/.test(text)) return Number(text);
  if (type instanceof z.ZodBoolean && /^(true|false)$/.test(text)) return text === 'true';
  return text;
}
