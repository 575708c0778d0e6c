import { defineCalls, row } from './call.ts';
import * as replies from './replies/index.ts';

/** The calls that a server may offer, by their names in the SDK. */
export const CALLS = defineCalls({
  list: row('read', 'List the capabilities', replies.capabilities, (writ) => writ.list),
  describe: row('read', 'Describe a capability', replies.description, (writ) => writ.describe),
  validate: row('read', 'Check a capability', replies.validation, (writ) => writ.validate),
  schema: row('read', 'Get JSON Schema for editors', replies.schema, (writ) => writ.schema),
  providers: row('read', 'List the providers', replies.providers, (writ) => writ.providers),
  search: row('read', 'Search in plain words', replies.search, (writ) => writ.search),
  operations: row('read', 'Find operations', replies.operations, (writ) => writ.operations),
  operation: row('read', 'Describe an operation', replies.operation, (writ) => writ.operation),
  checkConfig: row('run', 'Check the charter and credentials', replies.config, (writ) => writ.checkConfig),
  // Reading a line starts git, and reads the project's files.
  checkPolicy: row(
    'run',
    "Get policy's verdict on an operation or a command line",
    replies.policyCheck,
    (writ) => writ.checkPolicy,
  ),

  plan: row('run', 'Show what a run would do', replies.plan, (writ) => writ.plan),
  run: row('run', 'Start a run', replies.run, (writ) => writ.run),
  resume: row('run', 'Go on with a run', replies.run, (writ) => writ.resume),
  cancel: row('run', 'Stop a run for good', replies.run, (writ) => writ.cancel),
  undo: row('run', "Reverse a run's writes", replies.run, (writ) => writ.undo),
  planUndo: row('run', 'Show what an undo would do', replies.undoPreview, (writ) => writ.planUndo),
  approve: row('answer', 'Approve a waiting step', replies.run, (writ) => writ.approve),
  reject: row('answer', 'Reject a waiting step', replies.run, (writ) => writ.reject),
  resolve: row('answer', 'Settle a step in doubt', replies.run, (writ) => writ.resolve),
  continue: row('run', "Give a run's agent one more task", replies.run, (writ) => writ.continue),
  respond: row('run', 'Answer a question or a host step', replies.run, (writ) => writ.respond),

  resolveExecution: row('read', 'Get the contract', replies.execution, (writ) => writ.resolveExecution),
  agents: row('read', 'List the agents', replies.agents, (writ) => writ.agents),
  lanes: row('read', 'List the worktrees', replies.lanes, (writ) => writ.lanes),
  triggers: row('read', 'List the triggers and their deliveries', replies.triggers, (writ) => writ.triggers),
  gc: row('answer', 'Remove old worktrees', replies.gc, (writ) => writ.gc),

  runs: row('read', 'List runs', replies.runs, (writ) => writ.runs),
  show: row('read', 'Show a run', replies.run, (writ) => writ.show),
  showStep: row('read', 'Show one step whole', replies.step, (writ) => writ.showStep),
  // An expression can be made to take much time and memory.
  eval: row('run', "Evaluate an expression over a run's values", replies.value, (writ) => writ.eval),
  diff: row('read', "Get a run's work as patches", replies.patches, (writ) => writ.diff),
  value: row('read', 'Read a large output', replies.value, (writ) => writ.value),
  laneWork: row('read', "Compare a run's lanes", replies.laneWork, (writ) => writ.laneWork),
  logs: row('read', "Read a page of a run's log", replies.logs, (writ) => writ.logs),
  'audit.tail': row('read', 'List the latest actions', replies.tail, (writ) => writ.audit.tail),
  'audit.search': row('read', 'Search the actions', replies.auditPage, (writ) => writ.audit.search),
  'audit.receipt': row('read', "Get a run's signed receipt", replies.receipt, (writ) => writ.audit.receipt),
  'audit.key': row('read', 'Get the public key that checks receipts', replies.publicKey, (writ) => writ.audit.key),
  'audit.verify': row('read', 'Verify the record', replies.audit, (writ) => writ.audit.verify),
});
