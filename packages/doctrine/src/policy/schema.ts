import type { Position } from '@writ/kernel';
import * as z from 'zod';
import { conditionSchema, type Names } from './expressions.ts';
import { hostSchema } from './hosts.ts';
import type { PolicyText } from './model.ts';
import { peopleSchema } from './people.ts';

const DECISIONS = ['allow', 'ask', 'deny'] as const;
const NAMES: Names = {
  capability: { kind: 'string' },
  actor: { kind: 'string', values: ['person', 'agent'] },
  action: { kind: 'string' },
  effect: { kind: 'string', values: ['read', 'write', 'destroy'] },
  resource: { kind: 'string' },
  params: { kind: 'map' },
  by: { kind: 'string' },
  groups: { kind: 'list' },
  now: { kind: 'dyn' },
};

/** Text in which `mistake` is an error, since it would otherwise never match and say nothing. */
const textWithout = (mistake: RegExp, error: string, hint: string) =>
  z
    .string()
    .min(1)
    .refine((text) => !mistake.test(text), { error, params: { hint } });

const oneOrMore = (item: z.ZodString) =>
  z.union([item, z.array(item).min(1)]).transform((value) => (typeof value === 'string' ? [value] : value));

function ruleSchema() {
  const patterns = oneOrMore(
    textWithout(
      /[^\w\s*-]|(?:^|\s)[A-Z]/,
      'a name here is words in lower case, in which only * is special',
      'Write it as in "git push" or "github issue *". For several names, write a list.',
    ),
  );
  const resources = oneOrMore(
    textWithout(
      /\{.*,.*\}|^!/,
      'only * is special in a resource',
      'For several, write a list. For an exception, use `if`.',
    ),
  );
  return z
    .strictObject({
      allow: patterns.optional().describe('The operations to allow, such as "github issue *".'),
      ask: patterns.optional().describe('The operations that a person must approve. It beats allow.'),
      deny: patterns.optional().describe('The operations to refuse. It beats ask and allow.'),
      resource: resources.optional().describe('What the action must touch, such as "acme/prod-*".'),
      actor: z.enum(['person', 'agent']).optional().describe('Who must be asking.'),
      if: conditionSchema(NAMES)
        .optional()
        .describe(`CEL over ${Object.keys(NAMES).join(', ')}.`),
      approvers: peopleSchema().optional().describe('On an ask rule: the names and groups that may answer.'),
      approvals: z.int().min(1).optional().describe('On an ask rule: how many different people must approve.'),
      selfApprove: z.boolean().optional().describe("On an ask rule: whether the run's starter counts."),
      override: peopleSchema().optional().describe('The names and groups that may pass this rule with --override.'),
      reason: z.string().optional().describe('Shown with the verdict.'),
    })
    .refine(
      (rule) => DECISIONS.filter((decision) => rule[decision]).length === 1,
      'a rule needs exactly one of "allow", "ask" and "deny"',
    )
    .refine(
      (rule) => rule.ask || (rule.approvers ?? rule.approvals ?? rule.selfApprove) === undefined,
      '"approvers", "approvals" and "selfApprove" go only with "ask"',
    )
    .refine((rule) => !(rule.allow && rule.override), {
      error: '"override" goes only with "ask" and "deny"',
      path: ['override'],
    });
}

/** The `policy` key. Schemas here are functions, so that a project with no charter never pays for them. */
export function policySchema() {
  const decision = z.enum(DECISIONS).optional();
  const byEffect = z.strictObject({ read: decision, write: decision, destroy: decision }).optional();
  const paths = z.array(
    textWithout(/\*/, 'a path here cannot hold a wildcard', 'Name a folder, which covers all within it.'),
  );
  const program = textWithout(
    /\*|^[^/\\]*\s/,
    'a program is listed by its name alone',
    'Write it as a command starts: npm.',
  );
  return z.strictObject({
    programs: z.array(program).optional().describe('What run, script (sh) and gates may start.'),
    hosts: z.array(hostSchema()).optional().describe('What the http provider may reach, as host or host:port.'),
    paths: z
      .strictObject({ read: paths.optional(), write: paths.optional() })
      .optional()
      .describe("What the files provider may touch, relative to the step's surface. Each defaults to [.]."),
    defaults: z
      .strictObject({ person: byEffect, agent: byEffect })
      .optional()
      .describe('Verdicts where no rule matches.'),
    rules: z.array(ruleSchema()).optional().describe('Among those that match, deny beats ask beats allow.'),
  });
}

export function toPolicy(
  { rules = [], ...lists }: z.output<ReturnType<typeof policySchema>> = {},
  positionOfRule: (index: number) => Position,
): PolicyText {
  const placed = rules.map(({ allow, ask, deny, resource, ...conditions }, index) => ({
    decision: deny ? 'deny' : ask ? 'ask' : 'allow',
    patterns: (deny ?? ask ?? allow ?? []).map((pattern) => pattern.trim().replace(/\s+/g, ' ')),
    ...(resource && { resources: resource }),
    ...conditions,
    position: positionOfRule(index),
  }));
  return { ...lists, rules: placed } as PolicyText;
}
