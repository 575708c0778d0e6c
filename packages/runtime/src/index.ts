export { agentProblems } from './agents/config.ts';
export { type AgentListing, listAgents } from './agents/listing.ts';
export { type Compiled, compile, compileOperation } from './compile/compile.ts';
export type { Compiler, Source } from './compile/context.ts';
export type { Plan } from './compile/plan.ts';
export { resolveExecution } from './contract/execution.ts';
export type { Execution, ExecutionRequest } from './contract/model.ts';
export type { RunMessage } from './drive/messages.ts';
export { resumeRun } from './drive/resume.ts';
export {
  beginRun,
  claimRun,
  type NewRun,
  type Session,
  type SessionOptions,
  type Started,
  startRun,
} from './drive/session.ts';
export { submitRun } from './drive/submit.ts';
export { readLarge } from './journal/codec.ts';
export type { Answer } from './journal/events.ts';
export { pages } from './journal/read.ts';
export { allRuns, verify } from './journal/verify.ts';
export { loadCredentials } from './lifecycle/credentials.ts';
export type { Parts } from './parts.ts';
export { fieldsOf, isRequired, typeOf } from './providers/params.ts';
export { findOperation, findProvider } from './providers/registry.ts';
export { parentPath, shownPath } from './schedule/paths.ts';
export type { RunState } from './schedule/state.ts';
export { simulateRun } from './simulation/load.ts';
export type * from './simulation/model.ts';
export { strategyTable } from './strategies/table.ts';
export { readEvents } from './view/events.ts';
export { laneWorkOf } from './view/lanes.ts';
export type * from './view/model.ts';
export { outline } from './view/outline.ts';
export { planRun } from './view/plan.ts';
export { headingOf, isoTime, readShown, runView } from './view/run.ts';
