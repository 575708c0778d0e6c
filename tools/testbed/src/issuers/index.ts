export { giteaIssuer } from './gitea.ts';
export { standInIssuer } from './stand-in.ts';
