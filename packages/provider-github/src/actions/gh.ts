import type { Classified, Effect, ProgramContext, ProviderHost } from '@writ/engine-api';
import { OWNER, REPOSITORY } from '../rest/path.ts';
import { classifyGhApi } from './gh-api.ts';
import { COMMANDS, EXTRAS, LOCAL, SYNONYMS } from './gh-commands.ts';
import { repositoryOfDirectory } from './gh-repository.ts';
import { action, asPush } from './names.ts';

/** Long flags that take no value. The word after any other flag may be that flag's value. */
const SWITCH =
  /^--(yes|confirm|squash|merge|rebase|auto|admin|draft|fill|web|force|delete-branch|private|public|internal|approve|failed|log|log-failed|prerelease|generate-notes)$/;
/** Flags whose value is free text, in which an address is only a mention. */
const PROSE = /^--(title|body|notes|comment|description|subject|search|homepage)$/;
const ADDRESS = /^https?:\/\/[^/]+\/([^/]+\/[^/]+)\//i;

/** Stands for the repository of the working directory. */
const HERE = '.';
const GROUPS = new Set([
  'api',
  ...Object.values(COMMANDS).flatMap((table) => Object.keys(table).map((name) => name.split(' ')[0])),
]);

/** What a `gh` command line does. */
export async function classifyGh(
  args: readonly string[],
  host: ProviderHost,
  context?: ProgramContext,
): Promise<Classified[]> {
  if (asksForHelp(args)) return [action('gh', { effect: 'read' })];
  const here = () => repositoryOfDirectory(host, context);
  if (args[0] === 'api') {
    const repo = args.some((word) => word.includes('{owner}/{repo}')) ? await here() : undefined;
    return classifyGhApi(
      args.slice(1).map((word) => (repo ? word.replace('repos/{owner}/{repo}', `repos/${repo}`) : word)),
      context?.input,
    );
  }

  const { command, rest } = splitCommand(args);
  const effect = (Object.keys(COMMANDS) as Effect[]).find((each) => Object.hasOwn(COMMANDS[each], command));
  const name = effect && COMMANDS[effect][command];
  if (!name)
    return [
      { ...action('gh', { effect: 'destroy', detail: 'a gh command that Writ cannot classify' }), unclear: true },
    ];

  const extras = (EXTRAS[command] ?? []).filter(([flag]) => rest.some((word) => flag.test(word)));
  const waits = command === 'run watch' || rest.some((word) => /^--watch(=|$)/.test(word));
  const resources = await Promise.all(resourcesOf(command, rest).map((each) => (each === HERE ? here() : each)));
  const actions = [...new Set(resources)].flatMap((resource) => [
    ...(extras.some(([, other]) => other === name)
      ? []
      : [{ ...action(name, { effect, resource }), ...(waits && { waits }) }]),
    ...extras.map(([, other, effect, detail]) => action(other, { effect, resource, detail })),
  ]);
  if (command === 'repo sync') return actions.map((each) => (each.effect === 'destroy' ? asPush(each) : each));
  if (!LOCAL.includes(command)) return actions;
  const discards = [{ kind: 'changes', directory: context?.directory } as const];
  return actions.map((each) => ({
    ...each,
    local: true,
    ...(command === 'pr checkout' && each.effect === 'destroy' && { discards }),
  }));
}

/** An alias or an extension gets `--help` as an argument, so only gh's own commands count. */
function asksForHelp(args: readonly string[]): boolean {
  const [first = 'help'] = args;
  if (/^(--version|version|--help|-h)$/.test(args.join(' '))) return true;
  if (first === 'help') return args.length < 2 || GROUPS.has(args[1]);
  const at = args.findIndex((word, index) => word === '--help' || (word === '-h' && index === args.length - 1));
  const previous = args[at - 1] ?? '';
  const mayBeValue = /^-[^=]*$/.test(previous) && !SWITCH.test(previous);
  return GROUPS.has(first) && args[1] !== 'exec' && at > 0 && !mayBeValue && !args.slice(0, at).includes('--');
}

/** `--repo` is the one flag that may come before the command's words. */
function splitCommand(args: readonly string[]): { command: string; rest: string[] } {
  const words: string[] = [];
  const rest: string[] = [];
  const left = [...args];
  while (words.length < 2 && left.length > 0) {
    const [word = ''] = left;
    const width = word === '-R' || word === '--repo' ? 2 : 1;
    (/^(-R|--repo($|=))/.test(word) ? rest : words).push(...left.splice(0, width));
  }
  const [group, verb = ''] = words;
  return { command: `${group} ${SYNONYMS.get(verb) ?? verb}`, rest: [...rest, ...left] };
}

/** Every repository that the words may name. `undefined` stands for one that is not known. */
function resourcesOf(command: string, args: readonly string[]): (string | undefined)[] {
  const found = new Set<string | undefined>();
  let certain = false;
  for (const [index, word] of args.entries()) {
    const previous = args[index - 1] ?? '';
    const mayBeValue = /^-[^=]*$/.test(previous) && !SWITCH.test(previous);
    if (PROSE.test(previous) && !args[index - 2]?.startsWith('-') && !word.startsWith('-')) continue;
    const named = command.startsWith('repo ') ? inRepoCommand(command, word) : ADDRESS.exec(word)?.[1];
    const flagged = /^(?:--repo(?:=|$)|-[a-zA-Z]*?R=?)(.*)/s.exec(word);
    const text = flagged ? flagged[1] || args[index + 1] : named;
    if (text === undefined) continue;
    found.add(command === 'repo list' && OWNER.test(text) ? text.toLowerCase() : repositoryIn(text));
    const isTarget = flagged ? /^(--repo|-R)/.test(word) : /^(repo|issue|pr) /.test(command);
    certain ||= isTarget && !mayBeValue && !args.slice(0, index).includes('--');
  }
  const elsewhere = /^(secret|variable) /.test(command) && args.some((word) => /^(--org|--user|-[ou])/.test(word));
  // `gh repo delete NAME` is one of the user's own.
  const isNamed = command.startsWith('repo ') && args.some((word) => !word.startsWith('-'));
  const isHere =
    !elsewhere && !isNamed && !/^(gist|org|search|auth|alias|config|extension|repo (list|create))/.test(command);
  return [...(certain && !elsewhere ? found : found.add(isHere ? HERE : undefined))];
}

function inRepoCommand(command: string, word: string): string | undefined {
  if (word.startsWith('-') || command === 'repo rename') return undefined;
  return command === 'repo list' || word.includes('/') ? word : undefined;
}

/** From `OWNER/REPO`, `HOST/OWNER/REPO` or a clone address. */
function repositoryIn(text: string): string | undefined {
  const parts = text
    .replace(/(\.git)?\/?$/, '')
    .replace(/^\w+:\/\//, '')
    .split(/[/:](?!\d+\/[^/]+\/)/);
  const repo = parts.length <= 3 ? parts.slice(-2).join('/') : '';
  return REPOSITORY.test(repo) ? repo.toLowerCase() : undefined;
}
