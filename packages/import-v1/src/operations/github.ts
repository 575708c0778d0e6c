import { literalOf, type Text, toTemplate } from '../text/text.ts';
import { asText, asValues, cannot, isPair, readPairs } from '../text/words.ts';
import { type Action, operation, parameters, type Rule, renamed } from './action.ts';
import { GH } from './gh.ts';

const SUMMARY = renamed({
  '/repository/name': 'name',
  '/repository/nameWithOwner': 'full_name',
  '/repository/description': 'description',
  '/repository/url': 'html_url',
  '/repository/isPrivate': 'private',
  '/repository/isArchived': 'archived',
  '/repository/stargazerCount': 'stargazers_count',
  '/repository/forkCount': 'forks_count',
  '/repository/pushedAt': 'pushed_at',
  '/repository/defaultBranchRef/name': 'default_branch',
  '/repository/primaryLanguage/name': 'language',
  '/repository/latestRelease/tagName': 'latest_release.tag_name',
});

const CONTENT = new Map([['/content', "content is the file's text in Writ, where GitHub's own reply has base64"]]);

export const GITHUB: Readonly<Record<string, Rule>> = {
  'user get': (words) => named('user get', words),
  'org list': (words) => onePage(['/user/orgs'], words),
  'notification list': (words) => onePage(['/notifications'], words),
  'team list': (words) => ofOrganization('teams', words),
  'issue list': (words) => ofOrganization('issues', words),
  'repo list': (words) =>
    words[0] && !isPair(words[0]) ? ofOrganization('repos', words) : onePage(['/user/repos'], words),
  'repo view': (words) => ({ ...named('repo get', words, 'repo'), observes: true }),
  'repo summary': (words) => ({ ...named('repo summary', words, 'repo'), ...SUMMARY }),
  'repo create': (words) => named('repo create', words),
  'file get': (words) => ({ ...named('file get', words, 'repo', 'path'), observes: true, cautions: CONTENT }),
  'file put': (words) => named('file put', words, 'repo', 'path'),
  'label get': (words) => ({ ...named('label get', words, 'repo', 'name'), observes: true }),
  'release get': (words) => ({ ...named('release get', words, 'repo', 'tag?'), observes: true }),
  api([verb = [], path, ...words]) {
    const method = literalOf(verb)?.toUpperCase();
    if (!method || !path) throw cannot('api needs a method that is written out, and a path');
    return request(method, path, words);
  },
  graphql([document, ...words]) {
    if (!document) throw cannot('graphql needs a document');
    const variables = words.length > 0 ? asValues(readPairs(words)) : undefined;
    return operation('github', 'graphql', { document: toTemplate(document), variables });
  },
  ...GH,
};

function named(name: string, words: readonly Text[], ...positionals: string[]): Action {
  return operation('github', name, parameters(words, positionals));
}

function ofOrganization(things: string, [org, ...words]: readonly Text[]): Action {
  if (!org || isPair(org)) throw cannot('the operation needs its organization');
  return onePage(['/orgs/', ...org, `/${things}`], words);
}

/** Writ's own lists read every page, and the original's files rely on getting one. */
function onePage(path: Text, words: readonly Text[]): Action {
  return request('GET', path, words);
}

function request(method: string, path: Text, words: readonly Text[]): Action {
  const pairs = readPairs(words);
  const place = /^(GET|HEAD|DELETE)$/.test(method) ? 'query' : 'body';
  const fields = pairs.length > 0 && { [place]: place === 'query' ? asText(pairs) : asValues(pairs) };
  return {
    ...operation('github', 'api', { method, path: toTemplate(path), ...fields }),
    request: { method, path, pairs, place },
  };
}
