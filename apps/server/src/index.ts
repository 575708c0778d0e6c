export type { ServeOptions, Server } from './options.ts';
export { serve } from './serve.ts';
