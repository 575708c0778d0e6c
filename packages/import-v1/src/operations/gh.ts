import type { Json } from '@writ/kernel';
import { literalOf, type Text, template, toExpression, toTemplate } from '../text/text.ts';
import { isPair, readPairs } from '../text/words.ts';
import { type Action, operation, program, type Rule } from './action.ts';

/** An operation that the original spells with the flags of `gh`. */
interface Command {
  /** The parameter that each flag fills. */
  readonly flags: Readonly<Record<string, string>>;
  readonly positional?: string;
  /** The parameters that `gh` can work out or ask for, and Writ's operation cannot. */
  readonly required: readonly string[];
  /** How many items `gh` lists unless it is told. */
  readonly limit?: number;
  /** For each field of `--json`, where the same value is in Writ's output. */
  readonly fields?: Readonly<Record<string, string>>;
}

const flags = (written: string): Record<string, string> =>
  Object.fromEntries(
    written.split(' ').flatMap((entry) => {
      const [spellings = '', parameter] = entry.split('=');
      const [long = '', short] = spellings.split('/');
      return [`--${long}`, ...(short ? [`-${short}`] : [])].map((flag) => [flag, parameter ?? long]);
    }),
  );
const same = (names: string) => Object.fromEntries(names.split(' ').map((name) => [name, name]));

const DATED = { url: 'html_url', createdAt: 'created_at', updatedAt: 'updated_at' };
const PULL = {
  ...DATED,
  ...same('number title body'),
  isDraft: 'draft',
  headRefName: 'head.ref',
  headRefOid: 'head.sha',
  baseRefName: 'base.ref',
};
const RUN = {
  ...DATED,
  ...same('name status conclusion event'),
  databaseId: 'id',
  number: 'run_number',
  attempt: 'run_attempt',
  displayTitle: 'display_title',
  headBranch: 'head_branch',
  headSha: 'head_sha',
  startedAt: 'run_started_at',
  workflowDatabaseId: 'workflow_id',
};

const COMMANDS: Readonly<Record<string, Command>> = {
  'pr list': { flags: flags('state/s base/B head/H limit/L'), required: [], limit: 30, fields: PULL },
  'pr view': { flags: {}, positional: 'number', required: ['repo', 'number'], fields: PULL },
  'pr create': { flags: flags('title/t body/b base/B head/H draft/d'), required: ['repo', 'head', 'title'] },
  'issue create': { flags: flags('title/t body/b label/l=labels assignee/a=assignees'), required: ['repo', 'title'] },
  'workflow list': { flags: flags('limit/L'), required: ['repo'], limit: 50, fields: same('id name path state') },
  'workflow run': {
    flags: flags('ref/r raw-field/f=inputs'),
    positional: 'workflow',
    required: ['repo', 'workflow'],
  },
  'run list': {
    flags: flags('workflow/w branch/b event/e status/s commit/c=head_sha limit/L'),
    required: ['repo'],
    limit: 20,
    fields: RUN,
  },
  'run view': { flags: {}, positional: 'id', required: ['repo', 'id'], fields: RUN },
};

/** A `run` step gets no token, so each becomes Writ's own operation wherever that can do the same. */
export const GH: Readonly<Record<string, Rule>> = Object.fromEntries(
  Object.entries(COMMANDS).map(([name, command]): [string, Rule] => [
    name,
    (words, warn, pointers) => {
      const action = asOperation(name, command, words, pointers);
      if (typeof action !== 'string') return action;
      warn(`this runs gh, which gets no token from Writ and needs its own login: "github ${name}" ${action}`);
      return program([...`gh ${name}`.split(' ').map((word) => [word]), ...words]);
    },
  ]),
);

/** The operation, or the reason why it cannot stand in. */
function asOperation(
  name: string,
  command: Command,
  words: readonly Text[],
  pointers: readonly string[],
): Action | string {
  const given = readWords(command, words);
  if (typeof given === 'string') return given;
  const missing = command.required.find((parameter) => !given.has(parameter));
  if (missing) return `needs its ${missing}`;
  const lost = pointers.find((pointer) => !keysOf(name, command, pointer.split('/').slice(1)));
  if (lost !== undefined) return `has nothing for the pointer "${lost}"`;

  const params: Record<string, Json | undefined> = { repo: undefined, limit: command.limit };
  for (const [parameter, values] of given) {
    const value = toParameter(parameter, values);
    if (value === undefined) return `does not take this as its ${parameter}`;
    if (parameter !== 'json') params[parameter] = value;
  }
  return {
    ...operation('github', name, params),
    point: (root, keys) => ({ root, keys: keysOf(name, command, keys) ?? [] }),
  };
}

function readWords(command: Command, words: readonly Text[]): Map<string, Text[]> | string {
  const known = new Map(Object.entries({ ...flags('repo/R json'), ...command.flags }));
  const given = new Map<string, Text[]>();
  const rest = [...words];
  for (let word = rest.shift(); word; word = rest.shift()) {
    const [, flag, inline] = /^(--?[\w-]+)(?:=(.*))?$/s.exec(typeof word[0] === 'string' ? word[0] : '') ?? [];
    const parameter = flag === undefined ? command.positional : known.get(flag);
    if (!parameter) return `has nothing for ${flag ?? toTemplate(word)}`;
    const attached = inline === undefined ? undefined : [...(inline ? [inline] : []), ...word.slice(1)];
    const value = flag === undefined ? word : (attached ?? (parameter === 'draft' ? ['true'] : rest.shift()));
    if (!value) return `needs a value for ${flag}`;
    given.set(parameter, [...(given.get(parameter) ?? []), value]);
  }
  return given;
}

/** What `gh` also takes, and the operation does not: a branch for a number, a workflow's title, a host, `@me`. */
const ONLY_FOR_GH: Readonly<Record<string, RegExp>> = {
  number: /\D/,
  workflow: /^(?!\d+$|.*\.ya?ml$)/,
  repo: /\/.*\//,
  assignees: /@/,
};

function toParameter(parameter: string, values: readonly Text[]): Json | undefined {
  const literals = values.flatMap((value) => literalOf(value) ?? []);
  if (literals.some((literal) => ONLY_FOR_GH[parameter]?.test(literal))) return undefined;
  if (parameter === 'inputs') {
    if (!values.every(isPair)) return undefined;
    return Object.fromEntries(readPairs(values).map(({ name, value }) => [name, toTemplate(value)]));
  }
  if (parameter !== 'labels' && parameter !== 'assignees') return toTemplate(values.at(-1) ?? []);
  // One flag may hold several, between commas.
  const lists = values.map((value) => `(${toExpression(value)}).split(',').filter(each, each != '')`);
  return literals.length === values.length
    ? values.flatMap((value) => toTemplate(value).split(','))
    : template(lists.join(' + '));
}

/** Where a pointer into what `gh` prints leads in Writ's output. */
function keysOf(name: string, { fields, limit }: Command, keys: readonly string[]): string[] | undefined {
  if (name.endsWith(' create')) return keys.length === 0 ? ['html_url'] : undefined;
  const index = limit === undefined ? [] : keys.slice(0, 1);
  const field = keys.slice(index.length).join('/');
  return fields && Object.hasOwn(fields, field) ? [...index, ...(fields[field] ?? '').split('.')] : undefined;
}
