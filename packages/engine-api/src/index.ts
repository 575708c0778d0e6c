export type * from './engine.ts';
export type * from './invocation.ts';
export * from './operation.ts';
export type * from './plan.ts';
export * from './provider.ts';
export type * from './spawn.ts';
export type * from './store.ts';
export * from './strategy.ts';
