import { isAbsolute, relative, resolve } from 'node:path';
import type { Classified } from '@writ/engine-api';
import { names } from '../rows.ts';
import { type BuiltInTable, patterns, type Where } from './table.ts';

export const terraform: BuiltInTable = {
  env: ['TF_WORKSPACE'],
  help: 'h help version',
  values:
    'chdir var var-file target exclude replace out state state-out backup parallelism lock-timeout backend-config',
  switches: 'auto-approve destroy no-color json input lock refresh refresh-only compact-warnings force or-create check',
  read: patterns(
    `plan|validate|show|output|graph|version|providers, fmt -check, state list|show|pull, workspace list|show`,
  ),
  local: patterns(
    `init|get|fmt|console|login|logout, plan -out=*|-generate-config-out=*, providers lock|mirror, workspace select`,
  ),
  write: patterns(`apply|refresh|import|taint|untaint|test, state mv|replace-provider, workspace new,
    workspace select -or-create, init -migrate-state|-force-copy`),
  destroy: patterns('destroy|force-unlock, apply -destroy, state rm|push, workspace delete'),
  moreArgs: (args, env) =>
    names(`${env.TF_CLI_ARGS ?? ''} ${env[`TF_CLI_ARGS_${args.find((word) => !word.startsWith('-'))}`] ?? ''}`),
  async refine(found, where) {
    const { line, root, program } = where;
    const destroys = found.operation === 'apply' && found.effect === 'destroy';
    const action: Classified = destroys ? { ...found, operation: 'destroy', aliases: ['apply'] } : found;
    const folder = where.directory && resolve(where.directory, line.flags.get('chdir') ?? '.');
    const [, second, third] = line.operands;
    const named = action.operation.startsWith('workspace ') ? third?.text : undefined;
    const workspace = folder && (named ?? (await workspaceIn(folder, where)));
    const within = folder && (relative(root, folder) || '.');
    const resource =
      workspace && `${within?.startsWith('..') || isAbsolute(within ?? '') ? folder : within}/${workspace}`;
    const provider = program === 'tofu' ? 'terraform' : 'tofu';
    const also = [action.operation, ...(action.aliases ?? [])].map((operation) => ({ provider, operation, resource }));
    const plan = found.operation === 'apply' && second && folder ? { boundTo: [resolve(folder, second.text)] } : {};
    return [{ ...action, resource, also, ...plan }];
  },
};

async function workspaceIn(folder: string, { host, earlier = [] }: Where): Promise<string | undefined> {
  if (host.env.TF_WORKSPACE) return host.env.TF_WORKSPACE;
  const selects = earlier.findLast(({ argv }) => /^(terraform|tofu) .*workspace (select|new)/.test(argv.join(' ')));
  if (selects) {
    const chdir = selects.argv[1]?.match(/^--?chdir=(.*)/s)?.[1] ?? '.';
    const isHere = selects.directory !== undefined && resolve(selects.directory, chdir) === folder;
    return selects.succeeded && isHere ? selects.argv.at(-1) : undefined;
  }
  return (
    (await host.readFile(resolve(folder, host.env.TF_DATA_DIR ?? '.terraform', 'environment')))?.trim() || 'default'
  );
}
