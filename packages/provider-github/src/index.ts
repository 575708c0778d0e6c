export { githubProvider } from './provider.ts';
