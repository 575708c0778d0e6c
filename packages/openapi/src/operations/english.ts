// As much English as a summary made from an operation's name needs.

/** Short forms, as people say them. */
const IN_FULL = new Map([
  ['repo', 'repository'],
  ['repos', 'repositories'],
  ['org', 'organization'],
  ['orgs', 'organizations'],
  ['pull', 'pull request'],
  ['pulls', 'pull requests'],
  ['hook', 'webhook'],
  ['hooks', 'webhooks'],
  ['ref', 'reference'],
  ['refs', 'references'],
  ['config', 'configuration'],
  ['stats', 'statistics'],
  ['pat', 'personal access token'],
  ['pr', 'pull request'],
  ['github', 'GitHub'],
  ['meta', 'metadata'],
  ['info', 'information'],
  ['authenticated', 'signed-in'],
  ...['api', 'gpg', 'ssh', 'oidc', 'url', 'id', 'sha', 'sbom'].map((word) => [word, word.toUpperCase()] as const),
]);

/** They take "the", as plurals do not need to. */
const UNCOUNTED =
  /\b(metadata|information|usage|access|content|markdown|protection|configuration|storage|retention|history|activity|time|code|billing|readme|upstream)$/;
const DEFINITE = /^(latest|default|current|signed-in|combined|top|parent)\b/;

export const inFull = (words: readonly string[]) =>
  words
    .map((word) => IN_FULL.get(word) ?? word)
    .join(' ')
    .replace(/request request/g, 'request')
    .replace(/\bo auth/, 'oauth')
    .replace('git webhook', 'git hook');

export const singular = (text: string) =>
  text
    .replace(/ies$/, 'y')
    .replace(/yses$/, 'ysis')
    .replace(/(?<=ch|sh|ss|tus)es$|(?<![sui])s$/, '');

/** A noun phrase with the article that it needs, if any. */
export function withArticle(text: string): string {
  if (DEFINITE.test(text) || UNCOUNTED.test(text)) return `the ${text}`;
  if (/^(all|an?|the|my|if|or|and)\b/.test(text) || singular(text) !== text || /ed$/.test(text)) return text;
  return `${/^([aeio]|u(?!s|ni)|[AIOS][A-Z])/.test(text) ? 'an' : 'a'} ${text}`;
}
