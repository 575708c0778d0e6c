// Drives the plugin beside it through the SDK, and prints each reply.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { createWrit } from '@writ/sdk';

const flags = { '/flags/dark-mode': false };
const server = createServer(async (request, response) => {
  if (request.headers.authorization !== 'Bearer dummy-token') return response.writeHead(401).end();
  if (request.method === 'PUT') flags[request.url] = (await json(request)).on;
  response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify({ on: flags[request.url] }));
});
await once(server.listen(0, '127.0.0.1'), 'listening');

const FLAGS_URL = `http://127.0.0.1:${server.address().port}`;
const writ = createWrit({ env: { ...process.env, FLAGS_URL, FLAGS_TOKEN: 'dummy-token' } });
const request = {
  text: `inputs: {flag: {}}
steps:
  - {id: set, provider: flags, args: "set \${inputs.flag} on=true"}
outputs: {on: "\${steps.set.output.on}"}`,
  inputs: { flag: 'dark-mode' },
};
const events = {};
const options = { onEvent: ({ type }) => (events[type] = true) };
const replies = {
  operation: await writ.operation({ name: 'flags set' }),
  plan: await writ.plan(request),
  waiting: await writ.run({ ...request, by: 'starter' }, options),
  approved: await writ.approve({ run: 'last', by: 'approver' }, options),
  read: await writ.run({ operation: 'flags view', args: ['dark-mode'], by: 'starter' }),
  denied: await writ.run({ ...request, inputs: { flag: 'billing-v2' }, by: 'starter' }),
  invalid: await writ.run({ ...request, inputs: {} }),
  runs: await writ.runs(),
  audit: await writ.audit.verify(),
};
await writ.close();
server.close();
console.log(JSON.stringify({ flags, events, replies }));
