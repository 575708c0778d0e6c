import type { Route } from '../table/route.ts';
import { fixedSegments, wordsOf } from '../table/words.ts';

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
]);
const JOINING = /^(for|in|of|to|from|by|with|on|as|using)$/;

/** The description's own line if the table has it, else one made from the name and the path. Then the request. */
export function summaryOf(route: Route): string {
  const line = route.summary ?? sentenceOf(route);
  return `${line.charAt(0).toUpperCase()}${line.slice(1)} (${route.method} ${route.path.replaceAll('{+', '{')})`;
}

/** `issues list-milestones`, on `/repos/{owner}/{repo}/milestones`, is "list milestones of a repository". */
function sentenceOf({ name, path, list }: Route): string {
  const [group = '', action] = name.split(' ');
  const [verb = '', ...rest] = wordsOf(group === 'search' ? name : (action ?? group).replace(/^re-/, 're'));
  const owners = ownersIn(path);
  const lacksObject = rest.length === 0 || JOINING.test(rest[0] ?? '');
  const last = inFull(wordsOf(fixedSegments(path).findLast((segment) => !repeats(segment, verb)) ?? group));
  const object = list || verb === 'list' ? last : withArticle(singular(last));
  const said = [verb, lacksObject && object, inFull(rest)].filter(Boolean).join(' ');
  const unsaid = owners
    .filter((owner) => !said.includes(owner.split(' ').at(-1) ?? ''))
    .slice(-2)
    .reverse();
  const where = unsaid.map(
    (owner, index) => `${index === 0 && /^(list|get)$/.test(verb) ? 'of' : 'in'} ${withArticle(owner)}`,
  );
  const isOwn = /^\/user(\/|$)/.test(path) && !said.includes('authenticated');
  return [
    said.replace(/\bauthenticated user\b/, 'the signed-in user'),
    ...where,
    ...(isOwn ? ['for the signed-in user'] : []),
  ].join(' ');
}

/** A path often ends in its action, as `/pulls/{number}/merge` does. The thing acted on comes before that. */
const repeats = (segment: string, verb: string) =>
  [verb, verb.replace(/^un/, '')].includes(segment.replace(/(s|ing)$/, ''));

/** The things that a path picks on its way: `/repos/{owner}/{repo}/issues/{number}/labels` has two. */
function ownersIn(path: string): string[] {
  return [...path.matchAll(/\/([^/{}]+)(?=\/\{)/g)].map(([, word = '']) => singular(inFull(wordsOf(word))));
}

const inFull = (words: readonly string[]) =>
  words
    .map((word) => IN_FULL.get(word) ?? word)
    .join(' ')
    .replace(/request request/g, 'request');
const singular = (text: string) => text.replace(/ies$/, 'y').replace(/(?<=ch|sh|ss|tus)es$|(?<![sui])s$/, '');
const withArticle = (text: string) => `${/^([aeio]|u(?!s|ni))/.test(text) ? 'an' : 'a'} ${text}`;
