import { delimiter, join, resolve } from 'node:path';
import { type BuiltInTable, patterns, type Where } from './table.ts';

const NAMES: Readonly<Record<string, string>> = { delete: 'uninstall', del: 'uninstall', un: 'uninstall', ls: 'list' };

export const helm: BuiltInTable = {
  env: ['KUBECONFIG', 'HELM_NAMESPACE', 'HELM_KUBECONTEXT'],
  help: 'h help',
  values: `n|namespace kube-context kubeconfig kube-apiserver kube-token f|values set set-string set-file set-json set-literal
    version timeout o|output description repo post-renderer history-max output-dir username password l|labels cascade`,
  switches: `i install atomic wait wait-for-jobs create-namespace debug dry-run force reuse-values reset-values no-hooks devel
    cleanup-on-fail keep-history ignore-not-found dependency-update skip-crds rollback-on-failure force-replace`,
  read: patterns(`list|ls|status|history|hist|get|show|inspect|search|template|lint|version|env|verify|help,
    repo|dependency|dep|plugin list, install|upgrade|rollback|uninstall|delete|del|un --dry-run`),
  local: patterns(`create|package|pull|fetch|repo|dependency|dep|plugin|registry,
    template --output-dir=*|--post-renderer=*|--dependency-update,
    install|upgrade --dry-run --post-renderer=*|--dependency-update`),
  write: patterns('install|upgrade|rollback|test|push'),
  destroy: patterns('uninstall|delete|del|un'),
  async refine(found, where) {
    const action = { ...found, operation: NAMES[found.operation] ?? found.operation };
    if (action.local || !/^(install|upgrade|rollback|test|uninstall|status|history)$/.test(action.operation))
      return [action];
    const { operands, flags } = where.line;
    const given = operands.slice(1, action.operation === 'uninstall' ? undefined : 2);
    const isNamed =
      !operands.slice(0, 2).some(({ doubtful }) => doubtful) && !flags.has('generate-name') && !flags.has('g');
    const place = await placeOf(where);
    return (isNamed && given.length > 0 ? given : [undefined]).map((release) => {
      const resource = place && release && `${place}/release/${release.text}`;
      const operation = { read: undefined, write: 'apply', destroy: 'delete' }[action.effect];
      return { ...action, resource, ...(operation && { also: [{ provider: 'kubernetes', operation, resource }] }) };
    });
  },
};

type Kubeconfig = { 'current-context'?: string; contexts?: { name?: string; context?: { namespace?: string } }[] };

/** `context/namespace`, as Helm chooses them. */
async function placeOf({ line: { flags }, host, directory = '/', earlier = [] }: Where): Promise<string | undefined> {
  const { env } = host;
  // `-nprod` is a flag that the table cannot read.
  const isHidden =
    flags.has('kube-apiserver') ||
    env.HELM_KUBEAPISERVER ||
    flags.keys().some((name) => /^n(?!amespace|o-|ame-)/.test(name));
  if (isHidden) return undefined;
  const paths = (flags.get('kubeconfig') || env.KUBECONFIG || join(env.HOME ?? '/', '.kube/config')).split(delimiter);
  const { parseDocument } = await import('yaml');
  const texts = await Promise.all(paths.filter(Boolean).map((path) => host.readFile(resolve(directory, path))));
  const documents = texts.map((text) => parseDocument(text ?? ''));
  const configs: Kubeconfig[] = documents.map((each) => (each.errors.length === 0 && each.toJS()) || {});
  const switched = earlier.some(({ argv }) =>
    /^(kubectx|kubens|kubectl .*config (use|set))|get-credentials|update-kubeconfig/.test(argv.join(' ')),
  );
  const current = switched ? undefined : configs.find((each) => each['current-context'])?.['current-context'];
  const context = flags.get('kube-context') || env.HELM_KUBECONTEXT || current;
  const entry = configs.flatMap(({ contexts }) => contexts ?? []).find((each) => each?.name === context);
  const usual = switched ? undefined : entry?.context?.namespace || 'default';
  const namespace = flags.get('namespace') || env.HELM_NAMESPACE || usual;
  return context && namespace && `${context}/${namespace}`;
}

export const kustomize: BuiltInTable = {
  help: 'h help',
  values: 'o|output',
  read: patterns('build|version|help'),
  local: patterns('edit|create|init|localize, build --output=*|--enable-exec|--enable-alpha-plugins|--enable-helm'),
};
