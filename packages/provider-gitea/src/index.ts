export { giteaProvider } from './provider.ts';
