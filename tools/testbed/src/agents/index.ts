export { adapterContract, realAdapterContract } from './contract.ts';
export { scriptedModel } from './model.ts';
export { type ScriptedTurn, scriptedAgents } from './programs.ts';
export type { Move, Scene, Script } from './script.ts';
export { talkTo, withRealProgram, withStandIn } from './talk.ts';
