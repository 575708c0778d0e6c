// What Writ's own packages share. It is no part of the API, and may change in any release.

export { capabilitiesIn } from './load/capabilities.ts';
export { floorPaths } from './load/floor-paths.ts';
export { pinnedFolder } from './load/pinned.ts';
export { tightens } from './policy/edition.ts';
export { matchesResource } from './policy/patterns.ts';
export { approversOf, combineGroups, isListed, mayAnswer } from './policy/people.ts';
export { agentShellMark } from './process/agent-shell.ts';
export { accountSelectors, childVariables } from './process/environment.ts';
