import type { Route } from '../table/route.ts';
import { fixedSegments, wordsOf } from '../table/words.ts';
import { inFull, singular, withArticle } from './english.ts';

const JOINING = /^(for|in|of|to|from|by|with|on|as|using)$/;
/** A name may have other words before these, as `user current-list-repos` does. */
const VERBS = /^(get|list|create|delete|update|edit|check|put|post|add|remove|search|set)$/;
const READS =
  /^(download|compare|export|find|fetch|show|view|read|retrieve|describe|generate|lookup|query|count|validate)$/;
const OWNERS = /^(org|organization|repo|repository|enterprise|user)$/;
/** These describe a thing that the name leaves out, as in `gists list-public`. */
const ADJECTIVES = /^(public|starred|blocked|authenticated|current|all|raw)$/;
/** Segments that are followed by a value, and yet name nothing that holds the thing acted on. */
const NOT_OWNERS = /^(contents|following|starred|blocks|oauth2|compare|assets)$/;
/** What joins a verb's object to the thing that holds it. Default: `in`. */
const PREPOSITIONS: Readonly<Record<string, string>> = {
  ...{ get: 'of', list: 'of', set: 'of', update: 'of', edit: 'of', download: 'of' },
  ...{ add: 'to', upload: 'to', remove: 'from', delete: 'from' },
};

/** The description's own line if the table has it, else one made from the name and the path. Then the request. */
export function summaryOf(route: Route): string {
  const line = route.summary ?? sentenceOf(route);
  return `${line.charAt(0).toUpperCase()}${line.slice(1)} (${route.method} ${route.path.replaceAll('{+', '{')})`;
}

/** `issues list-milestones`, on `/repos/{owner}/{repo}/milestones`, is "list milestones of a repository". */
function sentenceOf(route: Route): string {
  const { name, path } = route;
  const [verb = '', ...rest] = withOwnerJoined(wordsIn(route));
  const joint = rest.findIndex((word) => JOINING.test(word));
  const [object, tail] = joint < 0 ? [rest, []] : [rest.slice(0, joint), rest.slice(joint)];
  const said = [verb, objectOf(route, verb, object), ...phrasesOf(tail)].join(' ');
  const where = ownersIn(path)
    .filter((owner) => !said.includes(owner.split(' ').at(-1) ?? ''))
    .slice(-2)
    .reverse()
    .map((owner, index) => {
      const isFirst = index === 0 && tail.length === 0 && Object.hasOwn(PREPOSITIONS, verb);
      return `${isFirst ? PREPOSITIONS[verb] : 'in'} ${withArticle(owner)}`;
    });
  const isOwn = /^\/user(\/|$)/.test(path) && !/signed-in|current user/.test(said);
  const sentence = [said, ...where, ...(isOwn ? ['for the signed-in user'] : [])].join(' ');
  return name.endsWith('-legacy') ? `${sentence}, by the older route` : sentence;
}

/** The words of a name's action, from its verb on. A read that has none, as `repos codeowners-errors`, is given one. */
function wordsIn({ name, method, list }: Route): string[] {
  const [group = '', action = group] = name.replace(/-legacy$/, '').split(' ');
  const words = wordsOf(group === 'search' ? name : action.replace(/^re-/, 're'));
  const verb = words.findIndex((word) => VERBS.test(word));
  const isPrefixed = verb > 0 && words.slice(0, verb).every((word) => /^(user|current|notify|repo|org)$/.test(word));
  if (isPrefixed) return words.slice(verb);
  return method === 'GET' && !VERBS.test(words[0] ?? '') && !READS.test(words[0] ?? '')
    ? [list ? 'list' : 'get', ...words]
    : words;
}

/** `get-billing-report-org` means the report for an organization. */
function withOwnerJoined(words: readonly string[]): readonly string[] {
  const isBare = words.length > 3 && OWNERS.test(words.at(-1) ?? '') && !words.some((word) => JOINING.test(word));
  return isBare && /s$|report/.test(words.at(-2) ?? '') ? words.toSpliced(-1, 0, 'for') : words;
}

/** What the verb acts on. Where the name does not say, the path does. */
function objectOf({ name, path, list }: Route, verb: string, words: readonly string[]): string {
  const isMany = list || verb === 'list' || verb === 'search';
  const segments = fixedSegments(path).filter((each) => !repeats(each, verb) && !words.includes(each));
  const thing = inFull(wordsOf(segments.findLast((each) => !NOT_OWNERS.test(each)) ?? name.split(' ')[0] ?? ''));
  const lacksNoun = words.every((word) => ADJECTIVES.test(word));
  const text = `${inFull(words)} ${lacksNoun ? (isMany ? thing : singular(thing)) : ''}`.trim();
  return isMany ? text : withArticle(text);
}

/** `for repo` is "for a repository", and `by name` stays as it is. */
function phrasesOf([joint, ...words]: readonly string[]): string[] {
  if (joint === undefined) return [];
  const end = words.findIndex((word) => JOINING.test(word));
  const noun = inFull(end < 0 ? words : words.slice(0, end));
  const phrase = noun && !/^(by|as|using)$/.test(joint) ? withArticle(noun) : noun;
  return [`${joint} ${phrase}`.trim(), ...phrasesOf(end < 0 ? [] : words.slice(end))];
}

/** A path often ends in its action, as `/pulls/{number}/merge` does. The thing acted on comes before that. */
const repeats = (segment: string, verb: string) =>
  [verb, verb.replace(/^un/, '')].includes(segment.replace(/(s|ing)$/, ''));

/** The things that a path picks on its way: `/repos/{owner}/{repo}/issues/{number}/labels` has two. */
function ownersIn(path: string): string[] {
  const segments = [...path.matchAll(/\/([^/{}]+)(?=\/\{)/g)].map(([, word = '']) => word);
  return segments.filter((word) => !NOT_OWNERS.test(word)).map((word) => singular(inFull(wordsOf(word))));
}
