/** Names of one thing. The first stands for all, in a question and in what is searched. */
export const SAME: readonly (readonly string[])[] = [
  ['pr', 'prs', 'pull request', 'pull requests', 'merge request', 'merge requests', 'mr', 'mrs', 'pulls'],
  ['repo', 'repos', 'repository', 'repositories'],
  ['org', 'orgs', 'organization', 'organizations', 'organisation'],
  ['kubernetes', 'k8s', 'kube', 'kubectl'],
  ['folder', 'folders', 'directory', 'directories', 'dir'],
  ['webhook', 'webhooks', 'hook', 'hooks'],
  ['ref', 'refs', 'reference', 'references'],
  ['yaml', 'yml'],
  ['rollback', 'roll back'],
  ['rerun', 're run'],
  ['checkout', 'check out'],
  ['create', 'set up'],
  ['remove', 'take off', 'get rid of'],
  ['whoami', 'who am i', 'logged in'],
];

/** Verbs that people ask with, and the words that Writ may have for the same. Those count for a little less. */
export const VERBS: Readonly<Record<string, string>> = {
  'create make new open add file start cut raise': 'create',
  'show view read see get fetch display what which': 'view get list read show',
  'list all every recent': 'list',
  'delete remove drop kill destroy clear erase take': 'delete remove',
  'update edit change modify rename set': 'update edit set ensure',
  'save store put': 'write set',
  'bump upgrade': 'upgrade update',
  'close abandon resolve': 'close',
  'find search look': 'find search list',
  'retry restart': 'rerun restart',
  'trigger dispatch launch execute': 'run start',
  'cancel stop abort': 'cancel',
  'rollback revert': 'undo',
  'reply answer respond': 'comment',
  cut: 'publish',
  approve: 'review',
  ask: 'request',
  assign: 'assignee',
  invite: 'add invitation',
  'ship deploy': 'deploy apply',
  'call send': 'send request',
  checkout: 'switch',
  rename: 'move',
  exist: 'stat',
};

/** The same for all other words. */
export const NOUNS: Readonly<Record<string, string>> = {
  'bug ticket': 'issue',
  'ci pipeline build job': 'workflow ci',
  'green passing': 'pass check',
  'dependency library': 'package dependabot',
  version: 'release tag',
  history: 'log',
  uncommitted: 'status diff',
  'current am': 'current',
  'field key property': 'value',
  'shell script binary': 'command program',
  'endpoint url rest': 'http api',
  'pod deployment service cluster container namespace': 'kubernetes',
  'security vulnerability cve': 'dependabot security',
  quota: 'rate',
  whoami: 'authenticated user',
  protect: 'ruleset',
  'main master': 'default',
};

/** They say nothing of what is wanted. */
export const FILLER = `a an the of to in on at for from by with as into onto off up is are was be it its this that these those
there and or if i me my we our us you your do does did can could should would how much many please want need let
someone some any has have once when left`;
