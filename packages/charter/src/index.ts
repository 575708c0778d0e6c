// The README shows what is meant for other programs. The rest is exported only for Writ's own packages.

export { findCapability } from './load/capabilities.ts';
export { loadCharter } from './load/charter.ts';
export type { PinnedPacks } from './load/pinned.ts';
export { findProject } from './load/project.ts';
export type { Charter, Pack, Source } from './model.ts';
export { judge } from './policy/judge.ts';
export type { Action, Approvers, Asker, Override, Person, Policy, Verdict } from './policy/model.ts';
export { judgePath } from './policy/paths.ts';
export { matchesName } from './policy/patterns.ts';
export { ruleNames } from './policy/rules.ts';
export { stricter } from './policy/strictness.ts';
export { childEnvironment } from './process/environment.ts';
export { loadSecrets } from './process/secrets.ts';
