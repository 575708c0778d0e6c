import { expect, test } from 'vitest';
import { classifyByTable, matchSubcommand } from '../src/index.ts';
import { hostWith, read } from './line.ts';

const host = hostWith(
  {
    '/repo/infra/.terraform/environment': 'staging',
    '/h/.kube/config': 'current-context: dev\ncontexts: [{name: dev, context: {namespace: web}}]',
  },
  { HOME: '/h' },
);
const tables = [
  {
    deployctl: {
      resource: '--env',
      read: ['status', 'list *'],
      write: ['rollout'],
      destroy: ['remove', 'rollout --prune'],
    },
    terraform: { read: ['destroy'], destroy: ['import'] },
  },
];

async function classify(line) {
  const reading = await read(line);
  return classifyByTable(reading.commands.at(-1), reading, { host, root: '/repo', tables });
}

test.each([
  ['terraform destroy', 'destroy: destroy ./default'],
  ['tofu -chdir=infra apply -auto-approve -destroy', 'destroy: destroy infra/staging'],
  ['terraform apply -destroy=false', 'write: apply ./default'],
  ['TF_CLI_ARGS_apply=-destroy terraform apply', 'destroy: destroy ./default'],
  ['terraform workspace select prod && terraform apply', 'write: apply ./prod'],
  ['terraform workspace select prod; terraform apply', 'write: apply'],
  ['terraform plan -destroy', 'read: plan ./default'],
  ['terraform plan -out plan.bin', 'local write: plan ./default'],
  ['terraform destroy -help', 'local read: help'],
  ['terraform apply $FLAGS', 'write: apply ./default, unclear destroy: destroy ./default'],
  ['terraform import a b', 'write: import ./default, destroy: import'],
  ['helm upgrade --install -f v.yaml api ./chart', 'write: upgrade dev/web/release/api'],
  [
    'helm -n x --kube-context prod delete a b',
    'destroy: uninstall prod/x/release/a, destroy: uninstall prod/x/release/b',
  ],
  ['helm uninstall a -n "$NS"', 'destroy: uninstall'],
  ['helm uninstall a --dry-run', 'read: uninstall --dry-run'],
  ['helm install a b --dry-run=none', 'write: install dev/web/release/a'],
  ['docker compose -f a.yml up -d', 'local write: compose'],
  ['docker compose -f a.yml down -v', 'local destroy: compose down'],
  ['docker run --rm image --help', 'local write: run'],
  ['docker buildx build --push .', 'write: buildx'],
  ['docker -H ssh://prod rm a', 'write: rm ssh://prod'],
  ['aws --profile p ec2 terminate-instances --instance-ids i', 'destroy: ec2 terminate-instances p'],
  ['aws ec2 describe-instances', 'read: ec2 describe-instances'],
  ['aws s3 cp a s3://b', 'write: s3 cp'],
  ['aws s3 cp s3://b a', 'local write: s3 cp'],
  ['gcloud compute instances delete list --project p', 'destroy: compute instances delete p'],
  ['gcloud run services list', 'read: run services list'],
  ['az group delete -g rg', 'destroy: group delete rg'],
  ['glab mr merge 1 -R a/b', 'write: mr merge a/b'],
  ['glab api -X DELETE projects/1', 'unclear destroy: api'],
  ['npm publish --dry-run', 'local write: publish'],
  ['pnpm -r publish', 'write: publish'],
  ['yarn npm publish', 'write: publish'],
  ['cargo +nightly publish', 'write: publish'],
  ['npm install', ''],
  ['deployctl --env prod rollout api', 'write: rollout prod'],
  ['deployctl rollout --prune --env=prod', 'destroy: rollout prod'],
  ['deployctl --verbose list', 'read: list'],
  ['deployctl --as status remove', 'destroy: remove'],
  ['deployctl --as status other', ''],
])('%s', async (line, expected) => {
  const shown = (await classify(line)).map(({ local, unclear, effect, operation, resource }) =>
    [local && 'local', unclear && 'unclear', `${effect}:`, operation, resource].filter(Boolean).join(' '),
  );
  expect(shown.join(', ')).toBe(expected);
});

test('an action has its other names, and the file that decides it', async () => {
  expect(await classify('helm uninstall a')).toMatchObject([
    { also: [{ provider: 'kubernetes', operation: 'delete', resource: 'dev/web/release/a' }] },
  ]);
  expect(await classify('tofu -chdir=infra apply plan.bin')).toMatchObject([
    { boundTo: ['/repo/infra/plan.bin'], also: [{ provider: 'terraform' }] },
  ]);
});

test.each([
  ['fly --app x apps destroy y', 'apps destroy', true],
  ['fly apps list destroy', 'apps destroy', false],
  ['rm -rf x', '-rf', true],
  ['make deploy-prod', 'deploy-*', true],
])('%s against the words %s', async (line, pattern, matches) => {
  expect(Boolean(matchSubcommand((await read(line)).commands[0], pattern))).toBe(matches);
});
