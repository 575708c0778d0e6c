import * as z from 'zod';

const name = z.string().regex(/^\w[\w-]*$/).describe('The flag');
const flag = z.object({ on: z.boolean() });
const row = { positionals: ['name'], output: flag, transport: 'rest', why: 'The service has a REST API.', resource: (params) => params.name };
const read = async ({ name }, { call }) => (await call({ method: 'GET', url: `/flags/${name}` })).body;

export default ({ defineProvider, defineOperation, WritError }) => ({
  providers: [
    defineProvider({
      name: 'flags',
      summary: 'Feature flags',
      secretVariables: ['FLAGS_TOKEN'],
      async connect({ env: { FLAGS_URL: url, FLAGS_TOKEN: token } }) {
        if (url && token) return { rest: { url, headers: async () => ({ authorization: `Bearer ${token}` }) } };
        throw new WritError('credential_missing', 'flags has no login', { hint: 'Set FLAGS_URL and FLAGS_TOKEN.' });
      },
      operations: [
        defineOperation({
          ...row,
          name: 'view',
          summary: 'Show a flag',
          params: z.strictObject({ name }),
          effect: 'read',
          perform: read,
        }),
        defineOperation({
          ...row,
          name: 'set',
          summary: 'Turn a flag on or off',
          params: z.strictObject({ name, on: z.boolean().describe('Its new state') }),
          effect: 'write',
          recovery: 'idempotent',
          async preview(params, context) {
            const [before, after] = [(await read(params, context)).on, params.on].map(String);
            return { changes: before === after ? [] : [{ subject: params.name, before, after }] };
          },
          perform: async ({ name, on }, { call }) => (await call({ method: 'PUT', url: `/flags/${name}`, body: { on } })).body,
        }),
      ],
    }),
  ],
});
