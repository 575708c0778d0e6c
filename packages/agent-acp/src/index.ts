export { acp } from './adapter.ts';
