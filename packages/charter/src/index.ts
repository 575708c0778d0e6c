// The README shows what is meant for other programs. The rest is exported only for Writ's own packages.

export { capabilitiesIn, findCapability } from './load/capabilities.ts';
export { loadCharter } from './load/charter.ts';
export { floorPaths } from './load/floor-paths.ts';
export { type PinnedPacks, pinnedFolder } from './load/pinned.ts';
export { findProject } from './load/project.ts';
export type { Charter, Pack, Source } from './model.ts';
export { tightens } from './policy/edition.ts';
export { judge } from './policy/judge.ts';
export type { Action, Approvers, Asker, Override, Person, Policy, Verdict } from './policy/model.ts';
export { judgePath } from './policy/paths.ts';
export { matchesName, matchesResource } from './policy/patterns.ts';
export { approversOf, combineGroups, isListed, mayAnswer } from './policy/people.ts';
export { ruleNames } from './policy/rules.ts';
export { stricter } from './policy/strictness.ts';
export { agentShellMark } from './process/agent-shell.ts';
export { accountSelectors, childEnvironment, childVariables } from './process/environment.ts';
export { loadSecrets } from './process/secrets.ts';
