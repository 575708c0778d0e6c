export {
  didYouMean,
  type ErrorData,
  formatDuration,
  type Json,
  type JsonObject,
  WritError,
} from '@writ/kernel';
export type {
  AgentListing,
  AnswerView,
  AuditEntry,
  AuditReport,
  BranchView,
  Execution,
  ExecutionRequest,
  LaneWork,
  LogPage,
  Patch,
  PlanAhead,
  PlannedStep,
  PlanView,
  Receipt,
  RunView,
  ShownEvent,
  SimulatedCall,
  SimulatedResult,
  Simulation,
  StandIn,
  StepDetail,
  StepView,
  UndoPreview,
  UndoReport,
  WaitView,
  WriteAhead,
} from '@writ/runtime';
export { type Identity, ROLES, type Role, type SignIn, type TokenListing } from './api/access.ts';
export type * from './api/audit.ts';
export type * from './api/cluster.ts';
export { CONTRACT_VERSION, failure } from './api/envelope.ts';
export type * from './api/options.ts';
export type * from './api/replies.ts';
export type {
  AnswerRequest,
  BudgetRequest,
  Caller,
  DriveOptions,
  PlanRequest,
  RequestOf,
  RunRef,
  RunRequest,
  Target,
} from './api/requests.ts';
export type { Delivery, Firing, Notice, ServiceOptions } from './api/service.ts';
export type * from './api/triggers.ts';
export type { Capabilities, Operations } from './api/typed.ts';
export type * from './api/writ.ts';
export type { Call } from './calls/call.ts';
export { type CallName, loadCalls } from './calls/load.ts';
export { createWrit } from './create.ts';
export { authoringSkill, createMcpHandler, type McpCaller, serveMcp } from './mcp/serve.ts';
export type { Plugin } from './plugins/plugin.ts';
export { connectWrit, type RemoteWrit, type ServerOptions } from './remote/connect.ts';
