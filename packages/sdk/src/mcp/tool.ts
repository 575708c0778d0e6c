import type { Tool, ToolContext } from '@writ/engine-api';
import type { JsonObject } from '@writ/kernel';
import * as z from 'zod';
import { checked } from '../api/check.ts';
import type { Envelope } from '../api/replies.ts';
import type { Caller } from '../api/requests.ts';
import type { Writ } from '../api/writ.ts';
import type { Form } from './forms.ts';

export type Context = ToolContext & { readonly writ: Writ; readonly caller: Caller };

export interface WritTool extends Omit<Tool, 'name' | 'call'> {
  readonly access: 'read' | 'run';
  readonly form: Form;
  reply(input: unknown, context: Context): Promise<Envelope<unknown>>;
}

/** It checks its own input, so that a bad call gets an envelope like any other. */
export function tool<Input extends z.ZodObject>(definition: {
  readonly description: string;
  readonly access: WritTool['access'];
  readonly annotations: Tool['annotations'];
  readonly input: Input;
  readonly form: Form;
  reply(input: z.output<Input>, context: Context): Promise<Envelope<unknown>>;
}): WritTool {
  const { input, reply } = definition;
  return {
    ...definition,
    input: brief(input),
    output: ENVELOPE,
    reply: async (given, context) => reply(checked(input, given), context),
  };
}

/** Every client puts the tool list in its model's context, so the shapes of `data` are left to the docs. */
const ENVELOPE = {
  properties: { ok: { type: 'boolean' }, data: { type: ['object', 'null'] }, error: { type: ['object', 'null'] } },
  required: ['ok', 'data', 'error'],
};

function brief(schema: z.ZodType): JsonObject {
  return z.toJSONSchema(schema, {
    io: 'input',
    override({ jsonSchema }) {
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
      if (jsonSchema.additionalProperties && jsonSchema.properties) {
        delete jsonSchema.additionalProperties;
        delete jsonSchema.properties;
      }
    },
  }) as JsonObject;
}
