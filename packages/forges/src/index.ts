// Only for Writ's own providers.
export type * from './api/api.ts';
export type * from './api/things.ts';
export { blobSha } from './operations/contents.ts';
export { everydayOperations } from './operations/everyday.ts';
export { pullFilters } from './operations/pull-standing.ts';
export { findMarked, lastingKey, mark, unmarked } from './posts/marker.ts';
export * from './rest/body.ts';
export * from './rest/path.ts';
export * from './rest/requests.ts';
export { draftTitles } from './server/drafts.ts';
export { namedAction, serverProvider } from './server/provider.ts';
export type { RouteClassifier } from './server/raw.ts';
export { type Ensured, ensureOperation } from './table/ensure.ts';
export * as field from './table/fields.ts';
export { operation, type Row, restOperation } from './table/row.ts';
export * as shape from './table/shapes.ts';
export { type Removal, reversal } from './table/undo.ts';
