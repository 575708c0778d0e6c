import * as z from 'zod';

/** What one program's subcommands do. Each effect lists patterns of subcommand words and flags. */
export type CommandTable = {
  /** The flag whose value is the policy resource. */
  readonly resource?: string;
  /** The variables that choose its account. */
  readonly env?: readonly string[];
  readonly read?: readonly string[];
  readonly write?: readonly string[];
  readonly destroy?: readonly string[];
};

/** A `commands:` map, by the program's name. */
export type CommandTables = Readonly<Record<string, CommandTable>>;

export function commandsSchema(variable: z.ZodType<string>) {
  const patterns = (what: string) =>
    z
      .array(z.string().regex(/\S/, 'a pattern is subcommand words and flags, such as "rollout --prune"'))
      .optional()
      .describe(`The subcommands that ${what}.`);
  return z.record(
    z.string().regex(/^[a-z\d][a-z\d_.+-]*$/, 'a program is named in lower case, without its folder'),
    z.strictObject({
      resource: z
        .string()
        .regex(/^--?[A-Za-z\d][\w-]*$/, 'expected a flag, such as --env')
        .optional()
        .describe('The flag whose value is the policy resource.'),
      env: z.array(variable).optional().describe('Variables that choose its account, passed to this program only.'),
      read: patterns('change nothing'),
      write: patterns('change something'),
      destroy: patterns('delete or overwrite something for good'),
    }),
  );
}
