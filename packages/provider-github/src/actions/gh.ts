import type { Classified, Effect } from '@writ/engine-api';
import { OWNER, REPOSITORY } from '../rest/path.ts';
import { classifyGhApi } from './gh-api.ts';
import { COMMANDS, EXTRAS, SYNONYMS } from './gh-commands.ts';
import { action } from './names.ts';

/** Long flags that take no value. The word after any other flag may be that flag's value. */
const SWITCH =
  /^--(yes|confirm|squash|merge|rebase|auto|admin|draft|fill|web|force|delete-branch|private|public|internal|approve|failed|log|log-failed|prerelease|generate-notes)$/;
/** Flags whose value is free text, in which an address is only a mention. */
const PROSE = /^--(title|body|notes|comment|description|subject|search|homepage)$/;
const ADDRESS = /^https?:\/\/[^/]+\/([^/]+\/[^/]+)\//i;

/** What a `gh` command line does. */
export async function classifyGh(args: readonly string[]): Promise<Classified[]> {
  if (args[0] === 'api') return classifyGhApi(args.slice(1));
  if (/^(|--version|version|--help|help)$/.test(args.join(' '))) return [action('gh', { effect: 'read' })];

  const { command, rest } = splitCommand(args);
  const effect = (Object.keys(COMMANDS) as Effect[]).find((each) => Object.hasOwn(COMMANDS[each], command));
  const name = effect && COMMANDS[effect][command];
  if (!name) return [action('gh', { effect: 'destroy', detail: 'a gh command that Writ cannot classify' })];

  const extras = (EXTRAS[command] ?? []).filter(([flag]) => rest.some((word) => flag.test(word)));
  const waits = command === 'run watch' || rest.some((word) => /^--watch(=|$)/.test(word));
  return resourcesOf(command, rest).flatMap((resource) => [
    ...(extras.some(([, other]) => other === name)
      ? []
      : [{ ...action(name, { effect, resource }), ...(waits && { waits }) }]),
    ...extras.map(([, other, effect, detail]) => action(other, { effect, resource, detail })),
  ]);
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

/** Every repository that the words may name. `undefined` stands for the working directory's, or for one unknown. */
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
  return [...(certain && !elsewhere ? found : found.add(undefined))];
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
