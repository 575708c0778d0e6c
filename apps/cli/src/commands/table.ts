import type { Commands } from '../frame/command.ts';
import { onServer } from '../remote/on-server.ts';

/** Every command, by its one or two words. Any other first word names a provider. */
export const COMMANDS: Commands = {
  init: { group: 'Capabilities', summary: 'Write a starting charter and capability', load: () => import('./init.ts') },
  list: {
    group: 'Capabilities',
    summary: 'List the capabilities of this project',
    load: onServer(() => import('./list.ts')),
  },
  describe: {
    group: 'Capabilities',
    summary: 'Show a capability: its inputs, steps and outputs',
    load: onServer(() => import('./describe.ts')),
  },
  validate: {
    group: 'Capabilities',
    summary: 'Check capabilities without running them',
    load: () => import('./validate.ts'),
  },
  plan: {
    group: 'Capabilities',
    summary: 'Show what a run would do, performing only its reads',
    load: onServer(() => import('./plan.ts')),
  },
  run: { group: 'Capabilities', summary: 'Run a capability', load: onServer(() => import('./run.ts')) },
  import: {
    group: 'Capabilities',
    summary: 'Print an Engineering Runtime file as a capability',
    load: () => import('./import.ts'),
  },
  test: {
    group: 'Capabilities',
    summary: 'Run the test cases of capabilities, with no network and no agent',
    load: () => import('./test.ts'),
  },
  runs: { group: 'Runs', summary: 'List runs, newest first', load: onServer(() => import('./runs.ts')) },
  show: {
    group: 'Runs',
    summary: 'Show a run and its steps, or one step whole',
    load: onServer(() => import('./show.ts')),
  },
  diff: { group: 'Runs', summary: "Print a run's work as a patch", load: onServer(() => import('./diff.ts')) },
  eval: {
    group: 'Runs',
    summary: "Evaluate an expression over a run's values",
    load: onServer(() => import('./eval.ts')),
  },
  logs: { group: 'Runs', summary: 'Print what the steps of a run printed', load: onServer(() => import('./logs.ts')) },
  resume: {
    group: 'Runs',
    summary: 'Go on with an interrupted run, or retry a failed one',
    load: onServer(() => import('./resume.ts')),
  },
  cancel: { group: 'Runs', summary: 'Stop a run for good', load: onServer(() => import('./cancel.ts')) },
  undo: { group: 'Runs', summary: "Reverse a run's writes", load: onServer(() => import('./undo.ts')) },
  approve: {
    group: 'Runs',
    summary: 'Approve what a run waits for, and go on',
    load: onServer(() => import('./approve.ts')),
  },
  reject: { group: 'Runs', summary: 'Reject what a run waits for', load: onServer(() => import('./reject.ts')) },
  resolve: {
    group: 'Runs',
    summary: 'Settle a write whose outcome is in doubt',
    load: onServer(() => import('./resolve.ts')),
  },
  continue: {
    group: 'Runs',
    summary: "Give a run's agent one more task",
    load: onServer(() => import('./continue.ts')),
  },
  respond: {
    group: 'Runs',
    summary: "Answer an agent's question, or a host step",
    load: onServer(() => import('./respond.ts')),
  },
  lanes: { group: 'Runs', summary: 'List the worktrees that runs have made', load: () => import('./lanes.ts') },
  gc: { group: 'Runs', summary: 'Remove old worktrees, or prune old runs', load: () => import('./gc.ts') },
  'guard install': {
    group: 'Guard',
    summary: "Have a coding agent's own commands judged and recorded",
    load: () => import('./guard-install.ts'),
  },
  'guard uninstall': {
    group: 'Guard',
    summary: "Take the guard out of an agent's settings",
    load: () => import('./guard-uninstall.ts'),
  },
  'guard status': {
    group: 'Guard',
    summary: 'Say whether each hook of the guard would run',
    load: () => import('./guard-status.ts'),
  },
  'guard check': {
    group: 'Guard',
    summary: 'Show what the guard would decide on a command line',
    load: () => import('./guard-check.ts'),
  },
  'guard log': {
    group: 'Guard',
    summary: 'List what the guard asked about, denied, saved or saw sent',
    load: () => import('./guard-log.ts'),
  },
  'guard hook': {
    group: 'Guard',
    summary: "Answer one of an agent's hook calls, from standard input",
    load: () => import('./guard-hook.ts'),
  },
  'audit tail': {
    group: 'Record',
    summary: 'Show the latest actions of all runs',
    load: () => import('./audit-tail.ts'),
  },
  'audit verify': {
    group: 'Record',
    summary: 'Check that the record, a receipt or an export is unchanged',
    load: () => import('./audit-verify.ts'),
  },
  'audit export': {
    group: 'Record',
    summary: 'Print the record as signed JSON lines',
    load: () => import('./audit-export.ts'),
  },
  'audit search': {
    group: 'Record',
    summary: 'Find who did what, and who approved it',
    load: onServer(() => import('./audit-search.ts')),
  },
  'audit receipt': {
    group: 'Record',
    summary: 'Print a signed statement of a run',
    load: onServer(() => import('./audit-receipt.ts')),
  },
  'audit key': {
    group: 'Record',
    summary: 'Print the public key that checks receipts and exports',
    load: onServer(() => import('./audit-key.ts')),
  },
  serve: {
    group: 'Set-up',
    summary: 'Serve the page, the HTTP API and the triggers',
    load: () => import('./serve.ts'),
  },
  triggers: {
    group: 'Set-up',
    summary: 'List the triggers, and what came of their deliveries',
    load: onServer(() => import('./triggers.ts')),
  },
  'token create': { group: 'Set-up', summary: 'Make a token for the server', load: () => import('./token-create.ts') },
  'token list': { group: 'Set-up', summary: 'List the tokens', load: () => import('./token-list.ts') },
  'token revoke': { group: 'Set-up', summary: 'Revoke a token', load: () => import('./token-revoke.ts') },
  worker: { group: 'Set-up', summary: 'Drive the runs of a cluster', load: () => import('./worker.ts') },
  'config validate': {
    group: 'Set-up',
    summary: 'Check the charter, programs and credentials',
    load: () => import('./config-validate.ts'),
  },
  'pack add': { group: 'Set-up', summary: 'Pin a pack from a git repository', load: () => import('./pack-add.ts') },
  'pack update': {
    group: 'Set-up',
    summary: 'Show what newer commits of pinned packs change',
    load: () => import('./pack-update.ts'),
  },
  'policy check': {
    group: 'Set-up',
    summary: "Show policy's verdict on an operation or a command line",
    load: onServer(() => import('./policy-check.ts')),
  },
  agents: {
    group: 'Set-up',
    summary: 'List coding agents, with their outcomes and live work',
    load: () => import('./agents.ts'),
  },
  mcp: { group: 'Set-up', summary: 'Serve Writ to a coding agent over MCP', load: () => import('./mcp.ts') },
  contract: {
    group: 'Set-up',
    summary: 'Show what Writ would contribute to an embedding host',
    load: () => import('./contract.ts'),
  },
  types: { group: 'Set-up', summary: "Print TypeScript types for the SDK's run", load: () => import('./types.ts') },
  schema: { group: 'Set-up', summary: 'Print JSON Schema for editors', load: () => import('./schema.ts') },
  completion: {
    group: 'Set-up',
    summary: 'Print the completion script for a shell',
    load: () => import('./completion.ts'),
  },
  __complete: { summary: 'Print what can follow some words', load: () => import('./complete.ts') },
};
