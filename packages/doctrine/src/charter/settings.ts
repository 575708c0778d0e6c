import * as z from 'zod';
import { fixedCommandSchema } from '../capability/command.ts';
import { durationSchema } from '../capability/duration.ts';
import { conditionSchema, type Names, templatedOver } from '../policy/expressions.ts';
import { hostSchema } from '../policy/hosts.ts';

const EVENT: Names = { event: { kind: 'map' } };

const text = () => z.string().min(1);

const folderSchema = (example: string) =>
  z.string().regex(/^~?\/./, `this must be a folder such as ${example}, starting with / or ~/`);

export const variableSchema = () =>
  z.string().regex(/^[A-Za-z_]\w*$/, 'this must be the name of a variable, such as SLACK_TOKEN, with no $ or value');

export const secretSchema = () =>
  z
    .strictObject({
      env: variableSchema().optional().describe('The variable that holds it.'),
      file: text().optional().describe('The file that holds it, relative to the project.'),
      command: fixedCommandSchema.optional().describe('The program that prints it.'),
    })
    .refine((source) => Object.keys(source).length === 1, 'a secret needs exactly one of "env", "file" and "command"');

export const agentSchema = () =>
  z.strictObject({
    adapter: text().optional().describe("The protocol that it speaks, such as acp. Default: the agent's name."),
    command: fixedCommandSchema.optional().describe('How to start it.'),
    env: z.array(variableSchema()).default([]).describe('Variables that it needs, such as its API key.'),
    hosts: z.array(hostSchema()).default([]).describe('Hosts that it may reach from the sandbox.'),
    state: z
      .array(folderSchema('~/.gemini'))
      .optional()
      .describe('Folders that hold its login and conversations, which it may write from the sandbox.'),
    silence: durationSchema.optional().describe('How long it may print nothing before it is stopped. Default: 15m.'),
  });

export function sandboxSchema() {
  const macos = z.strictObject({
    localPorts: z.boolean().optional().describe('Lets them listen on local ports, and reach every one.'),
    trustd: z.boolean().optional().describe('Lets them have the system check a certificate, as Go programs do.'),
  });
  const more = z.strictObject({
    hosts: z.array(hostSchema()).default([]).describe('More hosts that sandboxed commands may reach.'),
    write: z.array(folderSchema('~/.cache/tool')).optional().describe('More folders that they may write.'),
    macos: macos.optional().describe('What only macOS refuses them.'),
  });
  return z.union([z.enum(['required', 'off']), more]);
}

export function modelsSchema() {
  const family = z.strictObject({
    match: z.array(text()).optional().describe('Patterns of the model names that belong to it.'),
    fast: text().optional(),
    standard: text().optional(),
    reasoning: text().optional(),
  });
  return z.strictObject({
    default: text().optional().describe("The default family. Without it, the first installed agent's."),
    crossFamilyFallback: z.boolean().default(false).describe('Use the default family for a host that is in none.'),
    families: z.record(z.string(), family).default({}).describe('The model for each tier, by family.'),
  });
}

export function triggerSchema() {
  const overEvent = templatedOver(EVENT);
  const webhook = z.strictObject({
    verify: z
      .enum(['github', 'gitea', 'gitlab'])
      .describe('Which forge sends the deliveries, and so how they are checked.'),
    secret: text().describe("The name of the signing key among the charter's secrets."),
  });
  return z
    .strictObject({
      cron: text().optional().describe('When it fires, such as "0 3 * * *".'),
      timezone: text().optional().describe('The time zone of `cron`, such as Europe/Paris.'),
      webhook: webhook.optional().describe('Fires on POST /hooks/NAME, once for each delivery.'),
      on: z
        .array(z.enum(['waiting', 'failed', 'succeeded', 'denied', 'overridden']))
        .min(1)
        .optional()
        .describe("Fires once for each such event of the project's runs, also without a server."),
      if: conditionSchema(EVENT).optional().describe('CEL over event.'),
      capability: text().describe('What it runs.'),
      with: z
        .record(z.string(), z.unknown().superRefine(overEvent))
        .default({})
        .describe('Inputs, templated over event.'),
      overlap: z
        .enum(['queue', 'skip', 'replace', 'allow'])
        .optional()
        .describe('What to do while a run with its key is live. Default: queue, and with `on`, allow.'),
      key: z.string().superRefine(overEvent).optional().describe('A template that says which runs overlap.'),
    })
    .refine(
      ({ cron, webhook, on }) => [cron, webhook, on].filter(Boolean).length === 1,
      'a trigger needs either "cron" or "webhook", or else "on"',
    )
    .refine(({ cron, timezone }) => cron || !timezone, {
      error: '"timezone" goes only with "cron"',
      path: ['timezone'],
    });
}
