import { STAND_IN } from '../actions/classify.ts';
import { type BuiltInTable, patterns } from './table.ts';

export const aws: BuiltInTable = {
  env: ['AWS_PROFILE', 'AWS_REGION', 'AWS_DEFAULT_REGION'],
  help: 'help',
  values:
    'profile region output query endpoint-url color ca-bundle cli-read-timeout cli-connect-timeout exclude include',
  switches: 'debug no-cli-pager no-paginate no-verify-ssl no-sign-request recursive',
  read: patterns(`help, * help|wait|describe-*|list-*|get-*|head-*|batch-get-*|lookup-*|search-*|filter-*|validate-*, s3 ls|presign,
    dynamodb query|scan, logs tail, configure list|get, s3 cp|mv|rm|sync --dryrun, s3 sync --delete --dryrun`),
  local: patterns('configure, sso login|logout, eks update-kubeconfig, s3api get-object'),
  write: ['* *'],
  destroy: patterns(`* delete-*|terminate-*|deregister-*|purge-*|batch-delete-*|remove-*, s3 rm|rb, s3 sync --delete,
    kms schedule-key-deletion, organizations close-account`),
  refine(action, { line: { flags, operands }, host: { env } }) {
    const downloads =
      /^s3 (cp|sync)$/.test(action.operation) &&
      operands.slice(3).every(({ text }) => !text.startsWith('s3:') && !text.startsWith(STAND_IN));
    const isLoopback = /^https?:\/\/(localhost|127\.0\.0\.1)[:/]/.test(flags.get('endpoint-url') ?? '');
    const resource = flags.get('profile') ?? env.AWS_PROFILE;
    return [{ ...action, resource, ...((downloads || isLoopback) && { local: true }) }];
  },
};

const CHANGES =
  'create|update|set|add|deploy|start|stop|restart|reset|resize|run|ssh|scp|import|enable|disable|submit|cp|mv';

export const gcloud: BuiltInTable = {
  env: ['CLOUDSDK_CORE_PROJECT', 'CLOUDSDK_ACTIVE_CONFIG_NAME'],
  help: 'h help',
  values: 'project account configuration format filter region zone verbosity impersonate-service-account',
  switches: 'q quiet',
  read: patterns(
    'version|info|help, ** list|describe|get-iam-policy|get-value, logging read, storage ls|cat, ** logs read',
  ),
  local: patterns(
    'config set|unset, auth login|configure-docker|activate-service-account, components *, ** get-credentials',
  ),
  // `run` is also the name of a product.
  write: patterns(`**, ** ${CHANGES.replace('|run', '')}`),
  destroy: patterns('** delete|destroy|purge, storage rm, storage rsync --delete-unmatched-destination-objects'),
  refine: (action, { line, host }) => [
    { ...action, resource: line.flags.get('project') ?? host.env.CLOUDSDK_CORE_PROJECT },
  ],
};

export const az: BuiltInTable = {
  resource: '--resource-group',
  help: 'h help',
  values: 'g|resource-group n|name subscription o|output query l|location',
  switches: 'y yes debug verbose only-show-errors no-wait',
  read: patterns('version, ** list|show|exists|list-*|show-*|what-if'),
  local: patterns('login|logout|config|extension|bicep, account set, acr login, aks get-credentials'),
  write: patterns(`**, ** ${CHANGES}`),
  destroy: patterns('** delete|purge|delete-*, deployment ** create --mode=Complete'),
};
