export { addRemote, git, repository } from './git.ts';
export { freePort } from './ports.ts';
export { cleanEnv, type Files, scratch, writeFiles } from './scratch.ts';
export { type Handler, loopback, type Received, type Reply } from './server.ts';
