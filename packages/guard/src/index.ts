export type { AgentName } from './agents/table.ts';
export { createGuard, type Guard } from './guard.ts';
export { answerHook } from './hook/answer.ts';
export type { Installation } from './install/status.ts';
export type { Check } from './judge/check.ts';
export type { GuardOptions } from './model/options.ts';
export type { Entry } from './record/entries.ts';
