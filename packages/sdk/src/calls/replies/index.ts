// The schema of each call's reply.
export * from './audit.ts';
export * from './catalogue.ts';
export * from './lanes.ts';
export * from './runs.ts';
export * from './triggers.ts';
