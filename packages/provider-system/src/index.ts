export { commandProvider } from './command.ts';
export { filesProvider } from './files.ts';
export { httpProvider } from './http.ts';
