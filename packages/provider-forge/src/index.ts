export { forgeProvider } from './provider.ts';
