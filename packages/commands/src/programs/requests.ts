import { basename } from 'node:path';
import type { Command } from '../command.ts';
import { flagValue, flagValues, hasFlag, type Options, readOptions } from '../options.ts';
import { concat, isKnown, joinWords, prefixOf, showWord, unknown, type Word } from '../word.ts';

export interface Request {
  readonly method: Word;
  readonly url: Word;
  readonly body?: Word | undefined;
}

export interface Requests {
  readonly requests: readonly Request[];
  /** Why it may send something else. */
  readonly unclear?: string | undefined;
}

const DATA = 'data data-ascii data-binary data-raw data-urlencode json';
const CURL = `X|request d|data data-ascii data-binary data-raw data-urlencode json F|form form-string T|upload-file H|header
  o|output output-dir url u|user A|user-agent e|referer b|cookie c|cookie-jar D|dump-header w|write-out m|max-time K|config
  x|proxy U|proxy-user E|cert key cacert capath r|range C|continue-at z|time-cond connect-timeout retry retry-delay
  retry-max-time max-redirs limit-rate resolve connect-to unix-socket request-target oauth2-bearer aws-sigv4 proto noproxy
  interface netrc-file stderr trace trace-ascii url-query variable Q|quote y|speed-time Y|speed-limit max-filesize`;
const WGET = `O|output-document o|output-file a|append-output P|directory-prefix method post-data post-file body-data body-file
  header user password http-user http-password U|user-agent T|timeout t|tries w|wait e|execute i|input-file config l|level
  A|accept R|reject D|domains referer ca-certificate certificate private-key load-cookies save-cookies limit-rate`;
const HIDES = 'config execute input-file request-target connect-to resolve unix-socket variable expand-url quote';

function optionsOf({ program, words }: Command): Options[] {
  const groups: Word[][] = [[]];
  for (const word of words.slice(1)) {
    if (program === 'curl' && (word === '--next' || word === '-:')) groups.push([]);
    else groups.at(-1)?.push(word);
  }
  return groups.map((args) => readOptions(args, { values: program === 'curl' ? CURL : WGET }));
}

/** The requests that `curl` or `wget` would send. Undefined for any other program. */
export function requestsOf(command: Command): Requests | undefined {
  if (command.program !== 'curl' && command.program !== 'wget') return undefined;
  const groups = optionsOf(command);
  const requests = groups.flatMap((options) => {
    const sent = command.program === 'curl' ? sentByCurl(options, command.input) : sentByWget(options);
    const override = flagValues(options, 'header').flatMap(
      (header) => /^x-http-method(?:-override)?:\s*(\S*)/i.exec(showWord(header))?.[1] ?? [],
    );
    return urlsOf(options).map((url) => ({ ...sent, method: override.at(-1) ?? sent.method, url }));
  });
  const flag = groups.flatMap(({ flags }) => flags).find((each) => hasFlag({ flags: [each], operands: [] }, HIDES));
  const isRange =
    command.program === 'curl' && requests.some(({ url }) => /\{.*,.*\}|\[\w+-\w+/.test(prefixOf(url).slice(0, 2000)));
  return {
    requests,
    unclear: flag ? `--${flag.name} hides what it sends` : isRange ? 'its address is a pattern' : undefined,
  };
}

function urlsOf(options: Options): Word[] {
  return [...options.operands, ...flagValues(options, 'url')].map((url) =>
    prefixOf(url) === '' || prefixOf(url).includes('://') || (!isKnown(url) && !url.prefix.includes('.'))
      ? url
      : concat(['http://', url]),
  );
}

function sentByCurl(options: Options, input: string | undefined): Omit<Request, 'url'> {
  const data = flagValues(options, DATA).map((value) => {
    if (!prefixOf(value).startsWith('@')) return value;
    return value === '@-' && input !== undefined ? input : unknown(showWord(value));
  });
  const uploads = hasFlag(options, 'upload-file');
  const opaque = uploads || hasFlag(options, 'form form-string');
  const body = opaque ? unknown('(upload)') : data.length > 0 ? joinWords(data, '&') : undefined;
  const posts = body !== undefined && !hasFlag(options, 'G get');
  const usual = hasFlag(options, 'I head') ? 'HEAD' : uploads ? 'PUT' : posts ? 'POST' : 'GET';
  return { method: flagValue(options, 'request') ?? usual, body };
}

function sentByWget(options: Options): Omit<Request, 'url'> {
  const body = hasFlag(options, 'post-file body-file')
    ? unknown('(upload)')
    : flagValue(options, 'post-data body-data');
  return { method: flagValue(options, 'method') ?? (body === undefined ? 'GET' : 'POST'), body };
}

/** The files that `curl` or `wget` would write. */
export function downloadsOf(command: Command): Word[] {
  return optionsOf(command).flatMap((options) => {
    const files = flagValues(
      options,
      'output output-document output-file append-output cookie-jar save-cookies dump-header stderr trace trace-ascii',
    );
    const isNamedByServer =
      command.program === 'curl'
        ? hasFlag(options, 'O remote-name remote-name-all')
        : !hasFlag(options, 'output-document spider');
    const folder = flagValue(options, 'output-dir directory-prefix') ?? '.';
    const named = urlsOf(options).map((url) =>
      concat([folder, '/', isKnown(url) ? basename(url) : unknown(url.source, { plain: true })]),
    );
    return [...files, ...(isNamedByServer ? named : [])].filter((file) => file !== '-');
  });
}
