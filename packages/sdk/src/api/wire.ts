import * as z from 'zod';

const wireFields = new Map<z.ZodType, z.ZodType | null>();

/** A field that HTTP and MCP take as `wire`, or with null not at all. */
export function stricterOverWire<Field extends z.ZodType>(field: Field, wire: z.ZodType | null): Field {
  wireFields.set(field, wire);
  return field;
}

/** A request as HTTP and MCP take it. */
export function overWire<Schema extends z.ZodObject>({ shape }: Schema): Schema {
  const fields = Object.entries(shape).map(([key, field]) => [
    key,
    wireFields.has(field) ? wireFields.get(field) : field,
  ]);
  return z.strictObject(Object.fromEntries(fields.filter(([, field]) => field))) as unknown as Schema;
}
