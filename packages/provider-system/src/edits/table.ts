import { type Json, WritError } from '@writ/kernel';
import * as z from 'zod';
import { addOwner } from './codeowners.ts';
import { defineEdit, selection } from './define-edit.ts';
import { literal } from './hcl.ts';
import { setInJson } from './json.ts';
import { type Assignment, parseKey } from './key.ts';
import { checkExpression, setInTerraform, updateProvider } from './terraform.ts';
import { replaceInText } from './text.ts';
import { replaceInYaml, setInYaml } from './yaml.ts';

const words = (description: string) => z.string().min(1).describe(description);
const create = () =>
  z.boolean().optional().describe('Add it where it is missing. Default: only when editing one document');

const assignment = () =>
  selection().extend({
    key: words('Such as version, a.b[0].c, jobs[*].image, containers[name=web].image or a["x.y"]'),
    value: z
      .unknown()
      .refine((value) => value !== undefined, 'is required')
      .describe('The new value'),
    create: create(),
  });
const replacement = () =>
  selection().extend({
    from: words('The text to find, taken literally'),
    to: z.string().describe('What takes its place'),
  });
const attribute = () =>
  selection().extend({
    block: words('The type of the block, such as module, resource or locals'),
    labels: z
      .array(z.string())
      .optional()
      .describe("The block's first labels, where * is any. Default: every such block"),
    attribute: words('Its name. Dots lead into nested blocks and objects'),
    value: z.unknown().optional().describe('The new value, written as a literal'),
    expression: z.string().min(1).optional().describe('Instead of `value`: Terraform source, such as var.region'),
    create: create(),
  });

export const edits = [
  defineEdit({
    name: 'replace',
    summary: 'Replace text',
    params: replacement,
    positionals: ['from', 'to'],
    idempotent: false,
    editor: (params) => (text) => replaceInText(params, text),
  }),
  defineEdit({
    name: 'json set',
    summary: 'Set a value in JSON, keeping formatting and comments',
    params: assignment,
    positionals: ['key', 'value'],
    idempotent: true,
    editor: (params) => setInJson.bind(null, toAssignment(params)),
  }),
  defineEdit({
    name: 'yaml set',
    summary: 'Set a value in YAML, keeping formatting and comments',
    params: assignment,
    positionals: ['key', 'value'],
    idempotent: true,
    editor: (params) => setInYaml.bind(null, toAssignment(params)),
  }),
  defineEdit({
    name: 'yaml replace',
    summary: 'Replace each whole YAML value that equals some text',
    params: replacement,
    positionals: ['from', 'to'],
    idempotent: false,
    editor: (params) => (text) => replaceInYaml(params, text),
  }),
  defineEdit({
    name: 'terraform set-attribute',
    summary: 'Set an attribute of a Terraform block',
    params: attribute,
    positionals: ['block', 'attribute', 'value'],
    idempotent: true,
    editor: (params) =>
      setInTerraform.bind(null, {
        ...params,
        labels: params.labels ?? [],
        expression: toExpression(params),
        create: params.create ?? !params.include?.length,
      }),
  }),
  defineEdit({
    name: 'terraform update-provider',
    summary: 'Set the version of a required Terraform provider',
    params: () =>
      selection().extend({
        source: words('The provider, such as hashicorp/aws'),
        version: words('Its version constraint'),
        terraformVersion: z.string().min(1).optional().describe('Also set required_version, in the files that match'),
      }),
    positionals: ['source', 'version'],
    idempotent: true,
    editor: (params) => (text) => updateProvider(params, text),
  }),
  defineEdit({
    name: 'codeowners add-owner',
    summary: 'Add an owner to a CODEOWNERS rule, or add the rule',
    params: () =>
      selection().extend({
        pattern: z
          .string()
          .regex(/^\S([^\p{Cc}]*\S)?$/u, 'must be one line')
          .describe("The rule's pattern, as it is written"),
        owner: z
          .string()
          .regex(/^[^\s#@]*@[^\s#]+$/, 'must be @user, @org/team or an email address')
          .describe('Who to add'),
      }),
    positionals: ['pattern', 'owner'],
    idempotent: true,
    editor: (params) => (text) => addOwner(params, text),
  }),
];

function toAssignment({ key, value, create, include }: z.infer<ReturnType<typeof assignment>>): Assignment {
  return { key: parseKey(key), value: value as Json, create: create ?? (include?.length ? false : undefined) };
}

function toExpression({ value, expression }: z.infer<ReturnType<typeof attribute>>): string {
  if ((value === undefined) === (expression === undefined)) {
    throw new WritError('invalid', 'give exactly one of value and expression');
  }
  return expression === undefined ? literal(value as Json) : checkExpression(expression);
}
