import type { Json } from '@writ/kernel';
import * as z from 'zod';
import { defineEdit, selection } from './define-edit.ts';
import { setInJson } from './json.ts';
import { type Assignment, parseKey } from './key.ts';
import { setInYaml } from './yaml.ts';

const assignment = selection.extend({
  key: z.string().min(1).describe('Such as version, a.b[0].c, jobs[*].image, containers[name=web].image or a["x.y"]'),
  value: z
    .unknown()
    .refine((value) => value !== undefined, 'is required')
    .describe('The new value'),
  create: z.boolean().optional().describe('Add the key if it is missing. Default: only where one document is edited'),
});

export const edits = [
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
];

function toAssignment({ key, value, create, include }: z.infer<typeof assignment>): Assignment {
  return { key: parseKey(key), value: value as Json, create: create ?? (include?.length ? false : undefined) };
}
