export { commandProvider } from './command.ts';
export { filesProvider } from './files/provider.ts';
export { httpProvider } from './http.ts';
