export { claude } from './adapter.ts';
