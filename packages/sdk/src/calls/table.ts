import { defineCall } from './call.ts';
import * as replies from './replies.ts';
import * as requests from './requests.ts';
import { withTarget } from './target.ts';

/** Every call that replies with an envelope, by its name in the SDK. */
export const CALLS = {
  list: defineCall('read', 'List the capabilities', [requests.nothing, replies.capabilities], (writ) => writ.list()),
  describe: defineCall('read', 'Describe a capability', [requests.named, replies.description], (writ, request) =>
    writ.describe(request),
  ),
  validate: defineCall('read', 'Check a capability', [requests.target, replies.validation], (writ, request) =>
    writ.validate(withTarget(request)),
  ),
  schema: defineCall('read', 'Get JSON Schema for editors', [requests.schema, replies.schema], (writ, request) =>
    writ.schema(request),
  ),
  providers: defineCall('read', 'List the providers', [requests.nothing, replies.providers], (writ) =>
    writ.providers(),
  ),
  operations: defineCall('read', 'Find operations', [requests.operations, replies.operations], (writ, request) =>
    writ.operations(request),
  ),
  operation: defineCall('read', 'Describe an operation', [requests.named, replies.operation], (writ, request) =>
    writ.operation(request),
  ),
  checkConfig: defineCall('run', 'Check the charter and credentials', [requests.nothing, replies.config], (writ) =>
    writ.checkConfig(),
  ),

  plan: defineCall('run', 'Show what a run would do', [requests.plan, replies.plan], (writ, request, options) =>
    writ.plan(withTarget(request), options),
  ),
  run: defineCall('run', 'Start a run', [requests.start, replies.run], (writ, request, options) =>
    writ.run(withTarget(request), options),
  ),
  resume: defineCall('run', 'Go on with a run', [requests.resume, replies.run], (writ, request, options) =>
    writ.resume(request, options),
  ),
  cancel: defineCall('run', 'Stop a run for good', [requests.runRef, replies.run], (writ, request, options) =>
    writ.cancel(request, options),
  ),
  approve: defineCall('answer', 'Approve a waiting step', [requests.answer, replies.run], (writ, request, options) =>
    writ.approve(request, options),
  ),
  reject: defineCall('answer', 'Reject a waiting step', [requests.answer, replies.run], (writ, request, options) =>
    writ.reject(request, options),
  ),
  resolve: defineCall('answer', 'Settle a step in doubt', [requests.resolve, replies.run], (writ, request, options) =>
    writ.resolve(request, options),
  ),
  respond: defineCall('run', 'Answer a host step', [requests.respond, replies.run], (writ, request, options) =>
    writ.respond(request, options),
  ),

  resolveExecution: defineCall('read', 'Get the contract', [requests.contract, replies.execution], (writ, request) =>
    writ.resolveExecution(request),
  ),
  agents: defineCall('read', 'List the agents', [requests.nothing, replies.agents], (writ) => writ.agents()),
  lanes: defineCall('read', 'List the worktrees', [requests.lanes, replies.lanes], (writ, request) =>
    writ.lanes(request),
  ),
  gc: defineCall('answer', 'Remove old worktrees', [requests.gc, replies.gc], (writ, request) => writ.gc(request)),

  runs: defineCall('read', 'List runs', [requests.runs, replies.runs], (writ, request) => writ.runs(request)),
  show: defineCall('read', 'Show a run', [requests.show, replies.run], (writ, request) => writ.show(request)),
  value: defineCall('read', 'Read a large output', [requests.value, replies.value], (writ, request) =>
    writ.value(request),
  ),
  laneWork: defineCall('read', "Compare a run's lanes", [requests.runRef, replies.laneWork], (writ, request) =>
    writ.laneWork(request),
  ),
  logs: defineCall('read', "Read a page of a run's log", [requests.logs, replies.logs], (writ, request) =>
    writ.logs(request),
  ),
  'audit.tail': defineCall('read', 'List the latest actions', [requests.tail, replies.tail], (writ, request) =>
    writ.audit.tail(request),
  ),
  'audit.verify': defineCall('read', 'Verify the record', [requests.verify, replies.audit], (writ, request) =>
    writ.audit.verify(request),
  ),
};
