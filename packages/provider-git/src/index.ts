export { gitProvider } from './provider.ts';
