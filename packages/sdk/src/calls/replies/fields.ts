import * as z from 'zod';

/** Open to the fields that a later minor version adds. Its type lists only the known ones, to be held against ours. */
export const object = <Shape extends z.ZodRawShape>(shape: Shape) =>
  z.looseObject(shape) as unknown as z.ZodObject<Shape>;

export const list = <Shape extends z.ZodRawShape>(shape: Shape) => z.array(object(shape));
export const text = z.string();
export const texts = z.array(text);
export const count = z.number();
export const json = z.unknown();
export const values = z.record(text, json);
export const actor = z.enum(['person', 'agent']);
export const effect = z.enum(['read', 'write', 'destroy']);
export const decision = z.enum(['allow', 'ask', 'deny']);
export const transport = z.enum(['rest', 'graphql', 'command', 'file']);

const cause = object({
  code: text,
  message: text,
  hint: text.optional(),
  retryable: z.boolean().optional(),
  position: object({ file: text, line: count, column: count, excerpt: text.optional() }).optional(),
  status: count.optional(),
  step: text.optional(),
  stepName: text.optional(),
});

export const error = cause.extend({ failures: z.array(cause).optional() });

/** The envelope around a reply's data. */
export const envelope = (data: z.ZodType): z.ZodType =>
  object({ contractVersion: text, ok: z.boolean(), data: data.nullable(), error: error.nullable() });

export const row = {
  path: text,
  label: text,
  depth: count,
  operation: text.nullable(),
  transport: transport.nullable(),
};
