import { COMMANDS } from '../commands/table.ts';
import type { Reply, Session } from '../frame/command.ts';
import { type Command, type Entry, GROUPS } from '../frame/command.ts';
import { COMMON_FLAGS, labelOf, type Parameter } from '../frame/parameters.ts';
import { reply, success } from '../frame/reply.ts';
import { paragraphs, section, table } from '../terminal/layout.ts';
import { bold, cyan, dim } from '../terminal/style.ts';

const listed = Object.entries(COMMANDS).flatMap(([name, { group, summary }]) =>
  group ? [{ name, group, summary }] : [],
);
const widest = Math.max(...listed.map(({ name }) => name.length));
const rows = (entries: readonly { name: string; summary: string }[]) =>
  table(entries.map(({ name, summary }) => [cyan(name.padEnd(widest)), summary]));

export async function overview({ writ }: Session): Promise<Reply> {
  // Help must work in a project whose charter is broken.
  const providers = (await writ.providers()).data?.providers ?? [];
  return reply(success({ commands: listed, providers }), () =>
    paragraphs(
      `${bold('Writ')} runs capabilities: it checks each action against policy, survives being killed and keeps a record.`,
      section(
        'Usage',
        'writ COMMAND [--json] [--help]\nwrit PROVIDER OPERATION… [--select EXPR] [--json] [--yes] [--help]\nwrit --help "what you want to do"',
      ),
      ...GROUPS.map((group) => section(group, rows(listed.filter((entry) => entry.group === group)))),
      section('Providers', rows(providers)),
      dim('New here? Start with: writ init'),
    ),
  );
}

export function groupHelp(first: string): Reply {
  const commands = listed.filter(({ name }) => name.startsWith(`${first} `));
  return reply(success({ commands }), () => section('Commands', rows(commands)));
}

export function commandHelp({ name, summary }: Entry & { name: string }, command: Command): Reply {
  const { args = {}, examples = [] } = command;
  const flags = { ...command.flags, ...COMMON_FLAGS };
  const labelled = Object.entries(args).map(([key, argument]) => [labelOf(key, argument), argument] as const);
  const usage = ['writ', name, ...labelled.map(([label]) => label)].join(' ');
  const explain = ({ help, choices }: Parameter) => (choices ? `${help}: ${choices.join(', ')}` : help);
  const flagRows = Object.entries(flags).map(([key, flag]) => [
    flag.short && cyan(`-${flag.short}`),
    `${cyan(`--${key}`)} ${flag.value ?? ''}`,
    explain(flag),
  ]);
  return reply(success({ name, summary, usage, args, flags, examples }), () =>
    paragraphs(
      `${summary}.`,
      section('Usage', usage),
      section('Arguments', table(labelled.map(([label, argument]) => [cyan(label), explain(argument)]))),
      section('Flags', table(flagRows)),
      section('Examples', examples.join('\n')),
    ),
  );
}
