import { COMMANDS } from '../../../../apps/cli/src/commands/table.ts';
import { type Entry, GROUPS } from '../../../../apps/cli/src/frame/command.ts';
import { type Flag, labelOf, type Parameter } from '../../../../apps/cli/src/frame/parameters.ts';
import { code, page, prose, table } from './markdown.ts';

export async function commandsPage(): Promise<string> {
  const sections = GROUPS.map(async (group) => {
    const entries = Object.entries(COMMANDS).filter(([, entry]) => entry.group === group);
    const rows = await Promise.all(entries.map(([name, entry]) => rowsOf(name, entry)));
    return `## ${group}\n\n${table(['Command', 'Takes', 'Meaning'], rows.flat())}`;
  });
  return page(
    'Commands and flags',
    'Every command also takes `--json` and `--help`. [Command line](../cli.md) explains how they are used.',
    ...(await Promise.all(sections)),
  );
}

async function rowsOf(name: string, { summary, load }: Entry): Promise<string[][]> {
  const { args = {}, flags = {} } = (await load()).default;
  const labelled = Object.entries(args).map(([key, argument]) => [labelOf(key, argument), argument] as const);
  const usage = ['writ', name, ...labelled.map(([label]) => label)].join(' ');
  return [
    [`**${code(usage)}**`, '', prose(summary)],
    ...labelled.map(([label, argument]) => ['', code(label), explain(argument)]),
    ...Object.entries(flags).map(([key, flag]) => ['', spell(key, flag), explain(flag)]),
  ];
}

const spell = (key: string, { short, value }: Flag) =>
  (short ? `${code(`-${short}`)}, ` : '') + code(value ? `--${key} ${value}` : `--${key}`);

const explain = ({ help, choices }: Parameter) => prose(help) + (choices ? `: ${choices.map(code).join(', ')}` : '');
