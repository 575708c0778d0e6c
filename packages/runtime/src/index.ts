export type * from './view/model.ts';
