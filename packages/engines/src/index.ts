export { createEngines, type EngineSet } from './create-engines.ts';
