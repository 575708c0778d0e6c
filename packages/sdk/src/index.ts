export { didYouMean, type ErrorData, formatDuration, type Json, type JsonObject, WritError } from '@writ/kernel';
export type {
  AgentListing,
  AuditReport,
  BranchView,
  Execution,
  ExecutionRequest,
  LaneWork,
  LogPage,
  PlannedStep,
  PlanView,
  RunView,
  ShownEvent,
  SimulatedCall,
  SimulatedResult,
  Simulation,
  StandIn,
  StepView,
  WaitView,
} from '@writ/runtime';
export { type Identity, ROLES, type Role, type TokenListing } from './access/model.ts';
export type * from './api.ts';
export type { Call } from './calls/call.ts';
export { type CallName, loadCalls } from './calls/load.ts';
export type * from './cluster/contract.ts';
export { createWrit } from './create.ts';
export { CONTRACT_VERSION, failure } from './envelope.ts';
export { authoringSkill, createMcpHandler, type McpCaller, mcpVariables, serveMcp } from './mcp/serve.ts';
export type { Plugin } from './plugins/plugin.ts';
export type * from './service/model.ts';
