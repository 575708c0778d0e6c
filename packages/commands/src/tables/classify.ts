import type { Classified, Effect, ProgramContext } from '@writ/engine-api';
import { type CommandAction, classifyCommand, gravity, withStandIns } from '../actions/classify.ts';
import { type Line, matchPattern, readLine } from '../actions/patterns.ts';
import type { Command, CommandHost, Reading } from '../command.ts';
import { names, rowOf } from '../rows.ts';
import { aws, az, gcloud } from './clouds.ts';
import { docker, dockerCompose } from './docker.ts';
import { glab } from './glab.ts';
import { helm, kustomize } from './helm.ts';
import { cargo, npm, yarn } from './registries.ts';
import type { BuiltInTable, Tables } from './table.ts';
import { terraform } from './terraform.ts';

const BUILT_IN: Readonly<Record<string, BuiltInTable>> = {
  terraform,
  tofu: terraform,
  helm,
  kustomize,
  docker,
  'docker-compose': dockerCompose,
  aws,
  gcloud,
  az,
  glab,
  npm,
  pnpm: npm,
  yarn,
  cargo,
};

export interface TableOptions {
  readonly host: CommandHost;
  /** The project's folder, from which Terraform's folders are named. */
  readonly root: string;
  /** The `commands:` of each charter, pack and floor. */
  readonly tables?: readonly Tables[];
}

function tablesOf(program: string, tables: readonly Tables[]): BuiltInTable[] {
  return [BUILT_IN, ...tables].flatMap((each) => rowOf(each, program) ?? []);
}

export function hasTable(program: string, tables: readonly Tables[] = []): boolean {
  return tablesOf(program, tables).length > 0;
}

/** The variables that choose the account of a program with a table. */
export function accountVariables(program: string, tables: readonly Tables[] = []): string[] {
  return [...new Set(tablesOf(program, tables).flatMap(({ env }) => env ?? []))];
}

/** What the tables say of a command: nothing, if none has a row for it. No table lowers the effect that another gives. */
export function classifyByTable(
  command: Command,
  reading: Reading,
  { host, root, tables = [] }: TableOptions,
): Promise<CommandAction[]> {
  const { program, variables } = command;
  const found = tablesOf(program, tables);
  if (found.length === 0) return Promise.resolve([]);
  const set = Object.entries(variables).map(([name, value]) => [name, withStandIns(value)]);
  const env = { ...host.env, ...Object.fromEntries(set) };

  async function byTable(table: BuiltInTable, args: readonly string[], context: ProgramContext): Promise<Classified[]> {
    const values = `${table.values ?? ''} ${table.resource?.replace(/^--?/, '') ?? ''}`;
    const line = readLine([...args, ...(table.moreArgs?.(args, env) ?? [])], { ...table, values });
    const action = rowFor(table, line);
    if (asksForHelp(table, line, action)) return [{ operation: 'help', effect: 'read', local: true }];
    if (!action) return [];
    return table.refine?.(action, { ...context, program, line, root, host: { ...host, env } }) ?? [action];
  }

  return classifyCommand(command, reading, async (args, context) => {
    const answers = await Promise.all(found.map((table) => byTable(table, args, context)));
    const [first = [], ...others] = answers.filter(({ length }) => length > 0);
    const raised = others.flat().filter((action) => first.every((each) => gravity(each) < gravity(action)));
    return [...first, ...raised];
  });
}

/** After the name of an image or a script, the flag is that one's. */
function asksForHelp({ help = '' }: BuiltInTable, { flags, operands }: Line, action: Classified | undefined): boolean {
  const passesOn = operands.slice(0, -1).some(({ text }) => /^(run|exec|create|ssh)$/.test(text));
  const isOwn = action !== undefined || operands.length === 0;
  return isOwn && !passesOn && names(help).some((flag) => flags.get(flag) === '');
}

/** The gravest row that may match, leaving out those that a more exact row certainly replaces. */
function rowFor(table: BuiltInTable, line: Line): Classified | undefined {
  const matches = (['destroy', 'write', 'local', 'read'] as const).flatMap((kind) =>
    [...(table[kind] ?? [])].flatMap((pattern) => {
      const match = matchPattern(pattern, line);
      const exactness = names(pattern).filter((word) => /[^*]/.test(word)).length;
      return match ? [{ ...match, kind, pattern, exactness }] : [];
    }),
  );
  const best = matches.find((row) => !matches.some((other) => other.certain && other.exactness > row.exactness));
  if (!best || (best.kind === 'read' && !matches.some((row) => row.kind === 'read' && row.certain))) return undefined;
  const effect: Effect = best.kind === 'local' ? 'write' : best.kind;
  // A dry run is another action than the real one, so a rule on that one leaves it alone.
  const flags = effect === 'read' ? names(best.pattern).filter((word) => word.startsWith('-')) : [];
  const words =
    best.pattern === '**'
      ? line.operands
          .filter(({ doubtful }) => !doubtful)
          .slice(0, 3)
          .map(({ text }) => text)
      : best.words;
  const resource = table.resource && line.flags.get(table.resource.replace(/^--?/, ''));
  return {
    operation: [...words, ...flags].join(' '),
    effect,
    ...(resource && { resource }),
    ...(best.kind === 'local' && { local: true }),
  };
}
