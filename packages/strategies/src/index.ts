export { debate } from './debate.ts';
export { goap } from './goap/strategy.ts';
export { htn } from './htn.ts';
export { supervisor } from './supervisor.ts';
