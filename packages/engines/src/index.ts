export { createEngines, type EngineSet } from './create-engines.ts';
export { runBriefly } from './process/brief.ts';
