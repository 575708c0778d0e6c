import { type CallName, loadCalls, ROLES, type Service, type Writ, WritError } from '@writ/sdk';
import * as z from 'zod';
import type { Exchange } from '../context.ts';
import { callerOf, demand, may, refuseJob } from '../guards/access.ts';
import { demandRepo } from '../guards/repos.ts';
import { send, success } from '../reply.ts';
import { eventsRoute } from './events.ts';
import { readRequest } from './request.ts';
import type { Route } from './route.ts';

type Row = readonly [Route['method'], path: string, CallName, Partial<Route>?];

const KEY = 'Idempotency-Key';
const KEY_LENGTH = 255;

/** The SDK's calls by their addresses. Who may make one comes with the call, unless its row says otherwise. */
const ROWS: readonly Row[] = [
  ['GET', '/api/capabilities', 'list'],
  ['GET', '/api/capabilities/:name', 'describe'],
  ['GET', '/api/operations', 'operations'],
  ['GET', '/api/operations/:name', 'operation'],
  ['GET', '/api/search', 'search'],
  ['GET', '/api/providers', 'providers'],
  ['GET', '/api/schema', 'schema'],
  // Its errors quote whichever file of the project it is pointed at.
  ['POST', '/api/validate', 'validate', { access: 'run' }],
  ['POST', '/api/policy/check', 'checkPolicy'],
  ['POST', '/api/plan', 'plan'],
  ['POST', '/api/runs', 'run', { status: 202, headers: { [KEY]: 'A repeat with this key starts no second run' } }],
  ['GET', '/api/runs', 'runs'],
  ['GET', '/api/runs/:run', 'show'],
  ['GET', '/api/runs/:run/logs', 'logs'],
  ['GET', '/api/runs/:run/lanes', 'laneWork'],
  ['GET', '/api/runs/:run/step', 'showStep'],
  ['GET', '/api/runs/:run/diff', 'diff'],
  ['POST', '/api/runs/:run/eval', 'eval'],
  ['GET', '/api/runs/:run/values/:hash', 'value'],
  ['POST', '/api/runs/:run/approve', 'approve'],
  ['POST', '/api/runs/:run/reject', 'reject'],
  ['POST', '/api/runs/:run/resolve', 'resolve'],
  ['POST', '/api/runs/:run/resume', 'resume'],
  ['POST', '/api/runs/:run/cancel', 'cancel'],
  ['POST', '/api/runs/:run/continue', 'continue'],
  ['POST', '/api/runs/:run/undo', 'undo'],
  ['POST', '/api/runs/:run/undo/plan', 'planUndo'],
  ['POST', '/api/runs/:run/respond', 'respond'],
  ['GET', '/api/triggers', 'triggers'],
  ['GET', '/api/contract', 'resolveExecution'],
  ['GET', '/api/audit/verify', 'audit.verify'],
  ['GET', '/api/audit/tail', 'audit.tail'],
  ['GET', '/api/audit/search', 'audit.search'],
  ['GET', '/api/audit/key', 'audit.key'],
  ['GET', '/api/runs/:run/receipt', 'audit.receipt'],
];

export async function apiRoutes(service: Service, closing: AbortSignal): Promise<Route[]> {
  const calls = await loadCalls();
  const routes = ROWS.map(([method, path, name, own]): Route => {
    const { summary, access, request, reply, invoke } = calls[name];
    async function handle(c: Exchange) {
      const identity = c.get('identity');
      const input = await readRequest(c, request);
      if (input.yes === true) demand(identity, 'answer', 'pass "yes"');
      if (access === 'answer') refuseJob(identity, name);
      if (input.override !== undefined) refuseJob(identity, 'override a rule');
      if (typeof input.repo === 'string') demandRepo(identity, input.repo);
      // An error quotes the file that it is in, so a path is a way to read the project.
      if (isPath(input.name) || isPath(input.capability)) demand(identity, 'run', 'name a capability by its path');
      // A run outlives the request that moved it. A plan has no use once its caller has gone.
      const options = name === 'plan' ? { signal: c.req.raw.signal } : { detach: true };
      // A caller may give up a person's rights, and can gain none.
      const caller = callerOf(c.req.header('writ-actor') === 'agent' ? { ...identity, role: 'agent' } : identity);
      return send(c, await invoke(keyed(service.writ, c), input, caller, options), own?.status);
    }
    return { name, method, path, summary, access, request, reply, handle, ...own };
  });
  return [meRoute(service), ...routes, eventsRoute(service, closing)];
}

const isPath = (name: unknown) => typeof name === 'string' && /\.(md|ya?ml)$|^\.{0,2}\//i.test(name);

function keyed(writ: Writ, c: Exchange): Writ {
  const idempotencyKey = c.req.header(KEY);
  if (idempotencyKey === undefined) return writ;
  if (idempotencyKey === '' || idempotencyKey.length > KEY_LENGTH)
    throw new WritError('invalid', `an ${KEY} has 1 to ${KEY_LENGTH} characters`);
  return { ...writ, run: (request, options) => writ.run({ ...request, idempotencyKey }, options) };
}

function meRoute({ project }: Service): Route {
  const rights = z.looseObject({ run: z.boolean(), approve: z.boolean() });
  const data = z.looseObject({
    name: z.string(),
    role: z.enum(ROLES),
    groups: z.array(z.string()).optional(),
    may: rights,
    project: z.string(),
  });
  return {
    name: 'me',
    method: 'GET',
    path: '/api/me',
    summary: 'Tell whose token this is, and what it may do',
    access: 'read',
    request: z.strictObject({}),
    reply: z.looseObject({ contractVersion: z.string(), ok: z.boolean(), data, error: z.null() }),
    handle(c) {
      const { name, role, groups, workload } = c.get('identity');
      const rights = { run: may(role, 'run'), approve: may(role, 'answer') && !workload };
      return send(c, success({ name, role, groups, may: rights, project }));
    },
  };
}
