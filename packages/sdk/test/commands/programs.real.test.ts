import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { startCluster } from '../../../provider-kubernetes/test/cluster.ts';
import { project } from '../project.ts';

const STACK = 'variable "size" { default = 1 }\nresource "terraform_data" "one" { input = var.size }\n';

function withTofu(charter) {
  const made = project({ 'writ.yaml': charter, 'infra/main.tf': STACK });
  const tofu = (...args) =>
    execFileSync('tofu', args, { cwd: join(made.dir, 'infra'), env: made.env, encoding: 'utf8' });
  tofu('init');
  return { ...made, tofu };
}

test('a rule against terraform destroy stops OpenTofu, in the workspace that it names', async () => {
  const { run, tofu } = withTofu('policy: {rules: [{deny: terraform destroy, resource: infra/prod}]}');
  tofu('workspace', 'new', 'prod');
  expect((await run('steps: [{run: tofu -chdir=infra apply -auto-approve}]')).error).toBeNull();
  for (const step of [
    'run: tofu -chdir=infra destroy -auto-approve',
    'run: tofu -chdir=infra apply -destroy -auto-approve',
    'run: tofu -chdir=infra apply -auto-approve, env: {TF_CLI_ARGS_apply: -destroy}',
    'script: cd infra && tofu destroy -auto-approve',
  ])
    expect((await run(`steps: [{${step}}]`, {}, { yes: true })).error?.code, step).toBe('denied');
  expect(tofu('state', 'list')).toBe('terraform_data.one\n');

  const elsewhere = `steps:
    - run: tofu -chdir=infra workspace new trial
    - run: tofu -chdir=infra apply -auto-approve
    - run: tofu -chdir=infra destroy -auto-approve`;
  expect((await run(elsewhere)).error).toBeNull();
  expect(tofu('state', 'list')).toBe('');
});

test('an approval of a saved plan does not cover another plan in that file', async () => {
  const { dir, run, writ, tofu } = withTofu('edition: 2\npolicy: {rules: [{ask: terraform apply}]}');
  const planned = await writ.plan({ text: 'steps: [{run: tofu -chdir=infra plan -no-color}]' });
  expect(planned.data.steps).toMatchObject([{ state: 'read', action: 'tofu plan', resource: 'infra/default' }]);

  tofu('plan', '-out=saved');
  const { data } = await run('steps: [{run: tofu -chdir=infra apply saved}]');
  tofu('plan', '-out=saved', '-var=size=99');
  expect((await writ.approve({ run: data.id })).data.status).toBe('waiting');
  expect(existsSync(join(dir, 'infra/terraform.tfstate'))).toBe(false);
  expect((await writ.approve({ run: data.id })).data.status).toBe('succeeded');
  expect(tofu('state', 'list')).toBe('terraform_data.one\n');
});

test('rules on kubernetes judge Helm, by the release that it really changes', async () => {
  const cluster = await startCluster();
  onTestFinished(() => cluster.stop());
  const files = {
    'writ.yaml': `policy:
      rules:
        - {ask: kubernetes apply, resource: admin/default/release/web}
        - {deny: kubernetes delete, resource: admin/default/*}`,
    'chart/Chart.yaml': 'apiVersion: v2\nname: web\nversion: 1.0.0\n',
    'chart/templates/map.yaml': 'apiVersion: v1\nkind: ConfigMap\nmetadata: {name: web}\n',
  };
  const { run, writ } = project(files, { env: { KUBECONFIG: cluster.kubeconfig } });
  const live = (namespace) => cluster.kubectl('get', 'configmap/web', '-n', namespace, '--ignore-not-found', '-oname');

  expect((await run('steps: [{run: helm upgrade --install web ./chart --dry-run}]')).error).toBeNull();
  const { data } = await run('steps: [{run: helm upgrade --install web ./chart}]');
  expect([data.status, await live('default')]).toEqual(['waiting', '']);
  expect((await writ.approve({ run: data.id })).error).toBeNull();
  for (const step of ['run: helm uninstall web', 'script: helm list && helm del web'])
    expect((await run(`steps: [{${step}}]`, {}, { yes: true })).error?.code, step).toBe('denied');
  expect(await live('default')).toContain('configmap/web');

  expect((await run('steps: [{run: helm install web ./chart -n trial --create-namespace}]')).error).toBeNull();
  expect(await live('trial')).toContain('configmap/web');
  expect((await run('steps: [{run: helm uninstall web -n trial}]')).error).toBeNull();
  expect(await live('trial')).toBe('');
});
