// What Writ's own packages share. It is no part of the API, and may change in any release.

export { matchesResource } from '@writ/charter/internal';
export { isObject, shellWord } from '@writ/kernel';
export { openBacking } from './assembly/backing.ts';
export { PACK as BUILT_IN_PACK, PROVIDERS as BUILT_IN_PROVIDERS } from './assembly/built-in.ts';
export { csvOf } from './audit/table.ts';
export { mcpVariables } from './mcp/serve.ts';
export { selector } from './runs/select.ts';
