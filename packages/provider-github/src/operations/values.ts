import { get, send, view } from '@writ/forges';
import * as z from 'zod';
import { inRepo } from '../rest/path.ts';
import * as field from '../table/fields.ts';
import { deleting, ensureOperation, restOperation } from '../table/row.ts';

type Scope = { repo: string; name: string; environment?: string | undefined };
type Variable = { name: string; value: string };

const scope = () => ({
  repo: field.repo(),
  name: z
    .string()
    .regex(/^[A-Za-z_]\w*$/, 'must be letters, digits and underscores, and not start with a digit')
    .describe('The name, which GitHub keeps in upper case'),
  environment: field.text('Keep it in this environment. Default: the repository'),
});

export const valueOperations = [
  ensureOperation({
    name: 'variable ensure',
    summary: 'Set an Actions variable',
    positionals: ['repo', 'name'],
    params: () => z.strictObject({ ...scope(), value: field.required('The value') }),
    output: () => z.object({ name: z.string(), value: z.string() }),
    subject: (params) => subject('variable', params),
    async read(params, call) {
      const found = await get<Variable>(call, within(params, 'variables', params.name));
      return found && { name: found.name, value: found.value };
    },
    wanted: ({ value }) => ({ value }),
    show: ({ value }) => String(value),
    remove(params, _, call) {
      const does = `actions delete-${params.environment ? 'environment' : 'repo'}-variable`;
      return deleting(does, call, within(params, 'variables', params.name));
    },
    async write(params, current, call) {
      const variable = { name: params.name.toUpperCase(), value: params.value };
      if (current) await send(call, 'PATCH', within(params, 'variables', params.name), variable);
      else await send(call, 'POST', within(params, 'variables'), variable);
      return variable;
    },
  }),
  restOperation({
    name: 'secret ensure',
    summary: 'Set an Actions secret',
    effect: 'write',
    positionals: ['repo', 'name'],
    params: () =>
      z.strictObject({
        ...scope(),
        value: field.required('The value, which is masked like a secret'),
        overwrite: z.boolean().default(true).describe('Replace one that exists. Its value cannot be compared'),
      }),
    secretParams: ['value'],
    output: () => z.object({ changed: z.boolean(), value: z.object({ name: z.string() }) }),
    ensures: true,
    recovery: 'idempotent',
    async preview(params, { call }) {
      const exists = (await get(call, within(params, 'secrets', params.name))) !== null;
      if (exists && !params.overwrite) return { changes: [], output: result(false, params) };
      const before = exists ? '(hidden)\n' : null;
      return { changes: [{ subject: subject('secret', params), before, after: '(hidden, set anew)\n' }] };
    },
    async perform(params, { call }) {
      const { sealedBox } = await import('../rest/sealed-box.ts');
      const { key, key_id } = await view<{ key: string; key_id: string }>(
        call,
        within(params, 'secrets', 'public-key'),
      );
      const fields = { key_id, encrypted_value: sealedBox(params.value, key) };
      await send(call, 'PUT', within(params, 'secrets', params.name), fields);
      return result(true, params);
    },
  }),
];

function within({ repo, environment }: Scope, ...rest: string[]): string {
  return inRepo(repo, ...(environment === undefined ? ['actions'] : ['environments', environment]), ...rest);
}

function subject(kind: string, { repo, name, environment }: Scope): string {
  return `${kind} ${name.toUpperCase()} in ${repo}${environment ? `, environment "${environment}"` : ''}`;
}

function result(changed: boolean, { name }: Scope) {
  return { changed, value: { name: name.toUpperCase() } };
}
