export type * from './capability/model.ts';
export { SELECTORS, type Selector } from './selectors.ts';
