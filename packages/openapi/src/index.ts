export { readDescription } from './description/read.ts';
export { catalogueOf, effectByMethod } from './operations/catalogue.ts';
export { type Parameter, parametersOf, schemaOf } from './operations/parameters.ts';
export type { Platform, Target } from './operations/platform.ts';
export { type Match, routeMatcher } from './table/match.ts';
export { parseType, type Route, type Table, type Types } from './table/route.ts';
