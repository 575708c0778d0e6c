import * as z from 'zod';

/** It has no key for an address or a login: those come from the user's environment. */
export function providersSchema() {
  const patterns = z.array(z.string().min(1)).optional();
  const provider = z.strictObject({
    openapi: z
      .string()
      .min(1)
      .refine((path) => !path.includes('://'), {
        error: 'a description must be a file, since Writ fetches none',
        params: { hint: 'Download it into the project, and give its path.' },
      })
      .describe('The path of an OpenAPI 2 or 3 description, in JSON or YAML.'),
    effects: z
      .strictObject({ read: patterns, write: patterns, destroy: patterns })
      .optional()
      .describe("Operations whose effect is not their method's. Any can be raised, and only a POST lowered."),
  });
  return z.record(
    z.string().regex(/^[a-z][a-z\d-]*$/, 'a provider\'s name is small letters, digits and "-"'),
    provider,
  );
}
