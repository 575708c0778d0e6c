export { gitlabProvider } from './provider.ts';
