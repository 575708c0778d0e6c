import { type BuiltInTable, patterns, type Where } from './table.ts';

const VERBS: Readonly<Record<string, string>> = {
  accept: 'merge',
  new: 'create',
  note: 'comment',
  ls: 'list',
  del: 'delete',
  update: 'edit',
  reopen: 'edit',
  approve: 'review',
};

/** The commands that are not named by their group and verb. */
const OPERATIONS: Readonly<Record<string, string>> = {
  'label create': 'label ensure',
  'label edit': 'label ensure',
  'release view': 'release get',
  'ci retry': 'run rerun',
  'ci trace': 'run logs',
  'ci get': 'run view',
};

const GROUPS: Readonly<Record<string, string>> = { mr: 'pr', project: 'repo', pipe: 'ci', pipeline: 'ci' };

/** `--repo` also takes an address. */
const projectOf = (given: string | undefined) => given?.replace(/^(\w+:\/\/[^/]+\/|[^/:]+:)|\.git$/g, '').toLowerCase();

export const glab: BuiltInTable = {
  env: ['GITLAB_HOST'],
  resource: '--repo',
  help: 'h help',
  values: 'R|repo X|method t|title m|message description hostname H|header',
  read: patterns('version|help|api, * list|ls|view|diff|status|search|trace|get'),
  local: patterns('mr checkout, repo clone, auth login|logout, config set, alias set, release download'),
  write:
    patterns(`* create|new|update|edit|note|comment|close|reopen|merge|accept|approve|revoke|rebase|run|retry|cancel|trigger,
    * set|add|upload|fork|archive, api -f|-F|--field|--raw-field|--input`),
  destroy: patterns('* delete|del|remove|transfer, api --method=*'),
  async refine(found, where) {
    const { line } = where;
    const reads = found.operation === 'api' && /^(GET|HEAD)$/i.test(line.flags.get('method') ?? '');
    // A raw request could do anything that its method allows.
    if (found.operation === 'api')
      return [reads ? { ...found, effect: 'read' } : { ...found, unclear: found.effect !== 'read' }];
    const [group = '', verb = ''] = found.operation.split(' ');
    const words = `${GROUPS[group] ?? group} ${VERBS[verb] ?? verb}`;
    const [operation, resource] = [OPERATIONS[words] ?? words, projectOf(await namedIn(found.resource, words, where))];
    return [{ ...found, also: ['gitlab', 'forge'].map((provider) => ({ provider, operation, resource })) }];
  },
};

/** The project that a line names, or else that of its folder. Among several remotes glab may ask, or have been told. */
async function namedIn(flagged: string | undefined, words: string, { line, host, directory, earlier = [] }: Where) {
  const operand = line.operands[2]?.text;
  if (flagged || (words.startsWith('repo ') && operand))
    return flagged ?? (operand?.includes('/') ? operand : undefined);
  const isMoved = earlier.some(({ argv }) => /^(git|glab) .*(remote|clone|init|fork)/.test(argv.join(' ')));
  if (!directory || isMoved || operand?.includes('://') || host.env.GITLAB_REPO) return undefined;
  const listed = (await host.run(['git', '-C', directory, 'remote', '-v']))?.stdout ?? '';
  const [only, ...others] = listed.matchAll(/\t(\S+) \(fetch\)/g);
  return others.length === 0 ? only?.[1] : undefined;
}
