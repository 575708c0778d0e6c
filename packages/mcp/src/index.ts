export { createToolHandler, hostTools, serveTools, type ToolHandler } from './transports.ts';
