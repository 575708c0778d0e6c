import * as z from 'zod';
import { durationSchema } from '../capability/duration.ts';
import { gateSchema, lanesSchema } from '../capability/gate.ts';
import { commandsSchema } from '../policy/commands.ts';
import { groupsSchema } from '../policy/people.ts';
import { policySchema } from '../policy/schema.ts';
import { accessSchema } from './access.ts';
import { packEntrySchema } from './packs.ts';
import { providersSchema } from './providers.ts';
import { agentSchema, modelsSchema, sandboxSchema, secretSchema, triggerSchema, variableSchema } from './settings.ts';

const byName = <Item extends z.ZodType>(item: Item) =>
  z.record(z.string().regex(/^[A-Za-z\d][\w.-]*$/, 'a name is letters, digits, "_", "." and "-"'), item).optional();

const gatesSchema = () => byName(gateSchema).describe('Checks that judge a tree, by name.');

const commandTables = () =>
  commandsSchema(variableSchema()).optional().describe('What the subcommands of your own programs do, by program.');

export function packSchema() {
  const policy = policySchema().refine(({ paths }) => !paths, {
    error: 'a pack cannot set "paths"',
    path: ['paths'],
    params: { hint: "Move it to the project's writ.yaml." },
  });
  return z.strictObject({ gates: gatesSchema(), policy: policy.optional(), commands: commandTables() });
}

const landGates = () => z.array(z.string().min(1)).optional().describe('Gates that every `land` must pass.');

const names = () => z.array(z.string().min(1)).optional();
const retention = () =>
  durationSchema.optional().describe('The age at which `writ gc` removes a worktree, such as 14d.');

/** Each key's schema is made apart, since making them all takes longer than reading a charter that uses a few. */
const KEYS = {
  edition: () => z.literal([1, 2]).optional().describe('2 adopts better defaults. Without it, the first ones hold.'),
  packs: () =>
    z
      .array(packEntrySchema())
      .optional()
      .describe('Folders, installed packages or commits that add capabilities, gates, personas, skills and policy.'),
  activate: () =>
    z
      .strictObject({ capabilities: names(), gates: names(), personas: names(), skills: names() })
      .optional()
      .describe('The items to use, by kind. Absent means all, and [] none.'),
  plugins: () => names().describe('Modules that add providers, strategies and agent adapters.'),
  providers: () =>
    providersSchema().optional().describe('APIs that become providers, each by its OpenAPI description.'),
  secrets: () => byName(secretSchema()).describe('Where each secret is found.'),
  env: () =>
    z.array(variableSchema()).optional().describe('Variables passed to child processes, beside the usual ones.'),
  gates: gatesSchema,
  lanes: () =>
    (lanesSchema as z.ZodObject)
      .extend({ retention: retention(), gates: landGates() })
      .optional()
      .describe('How worktrees are prepared, and how long they stay.'),
  sandbox: () =>
    sandboxSchema()
      .optional()
      .describe('required (the default), off, or more that sandboxed commands may reach and write.'),
  agents: () => byName(agentSchema()).describe('Coding agents by name, beside claude and codex.'),
  models: () => modelsSchema().optional().describe('Overrides the models that adapters declare.'),
  commands: commandTables,
  access: () => accessSchema().optional().describe('Who may sign in to `writ serve`, and which CI jobs may call it.'),
  groups: () => groupsSchema().optional().describe('The members of each group that `approvers` and `override` name.'),
  triggers: () =>
    byName(triggerSchema()).describe('What starts runs: a schedule, a webhook, or an event of another run.'),
  policy: () => policySchema().optional().describe('What may be done, and by whom.'),
};

type Key = keyof typeof KEYS;
type Shape = { [Name in Key]: ReturnType<(typeof KEYS)[Name]> };

/** They are kept, since a server reads the charter for each call. */
const made: Partial<Record<Key, z.ZodType>> = {};

function schemaOf<Name extends Key>(key: Name): Shape[Name] {
  made[key] ??= KEYS[key]();
  return made[key] as Shape[Name];
}

export function floorSchema() {
  return packSchema().extend({
    edition: schemaOf('edition'),
    packs: schemaOf('packs'),
    groups: schemaOf('groups'),
    triggers: schemaOf('triggers'),
    policy: schemaOf('policy'),
    lanes: z.strictObject({ gates: landGates() }).optional(),
  });
}

/** The schema of a charter that has only the keys which `isWritten` names. */
export function projectSchema(isWritten: (key: string) => boolean = () => true) {
  const unwritten = z.never().optional();
  const keys = Object.keys(KEYS) as Key[];
  return z.strictObject(
    Object.fromEntries(keys.map((key) => [key, isWritten(key) ? schemaOf(key) : unwritten])) as Shape,
  );
}
