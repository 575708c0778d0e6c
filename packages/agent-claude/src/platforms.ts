import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Environment, Footprint } from '@writ/engine-api';
import { readIfThere } from './read-if-there.ts';

/** What one way of reaching the model needs. */
type Needs = Pick<Footprint, 'hosts'> & Partial<Omit<Footprint, 'settings'>>;

/** Where a subscription's token is refreshed, whichever gateway serves the model. */
const LOGIN_HOSTS = ['console.anthropic.com', 'platform.claude.com', 'claude.ai'];

const CLOUDS: Readonly<Record<string, (env: Environment) => Needs>> = {
  CLAUDE_CODE_USE_BEDROCK: bedrock,
  CLAUDE_CODE_USE_VERTEX: vertex,
  CLAUDE_CODE_USE_FOUNDRY: foundry,
};

/** A cloud's login can do much more than call a model, so Claude Code gets it only when it has no other way in. */
export function platformOf(env: Environment): Needs {
  const [, platform = anthropic] = Object.entries(CLOUDS).find(([name]) => isOn(env[name])) ?? [];
  return platform(env);
}

function anthropic(env: Environment): Needs {
  const gateway = hostOf(env.ANTHROPIC_BASE_URL);
  const hasKey = env.ANTHROPIC_API_KEY || env.ANTHROPIC_AUTH_TOKEN;
  return { hosts: [gateway ?? 'api.anthropic.com', ...(gateway && hasKey ? [] : LOGIN_HOSTS)] };
}

function bedrock(env: Environment): Needs {
  const folder = join(env.HOME ?? '', '.aws');
  const config = env.AWS_CONFIG_FILE ?? join(folder, 'config');
  // A profile may sign in through one region, and call the model in another.
  const inProfiles = [...readIfThere(config).matchAll(/^\s*(?:sso_)?region\s*=\s*([\w-]+)/gm)].map(([, name]) => name);
  const regions = [...new Set([env.AWS_REGION, env.AWS_DEFAULT_REGION, ...inProfiles, 'us-east-1'])].filter(Boolean);
  const hostsOf = (...services: string[]) =>
    regions.flatMap((region) => services.map((service) => `${service}.${region}.amazonaws.com`));
  const gateway = hostOf(env.ANTHROPIC_BEDROCK_BASE_URL);
  const model = {
    hosts: gateway ? [gateway] : hostsOf('bedrock-runtime', 'bedrock'),
    variables: namesIn(
      env,
      /^(CLAUDE_CODE_\w*BEDROCK\w*|ANTHROPIC_BEDROCK_\w+|AWS_(DEFAULT_)?REGION|AWS_EC2_METADATA_DISABLED)$/,
    ),
    secretVariables: ['AWS_BEARER_TOKEN_BEDROCK'],
  };
  if (env.AWS_BEARER_TOKEN_BEDROCK || isOn(env.CLAUDE_CODE_SKIP_BEDROCK_AUTH)) return model;
  if (env.AWS_ACCESS_KEY_ID && !env.AWS_PROFILE) {
    return { ...model, secretVariables: ['AWS_ACCESS_KEY_ID', 'AWS_SECRET_ACCESS_KEY', 'AWS_SESSION_TOKEN'] };
  }
  const files = ['AWS_CONFIG_FILE', 'AWS_SHARED_CREDENTIALS_FILE', 'AWS_WEB_IDENTITY_TOKEN_FILE'];
  return {
    hosts: [...model.hosts, ...hostsOf('sts', 'oidc', 'portal.sso'), 'sts.amazonaws.com'],
    variables: [...model.variables, ...files, 'AWS_PROFILE', 'AWS_ROLE_ARN', 'AWS_ROLE_SESSION_NAME'],
    read: existing(folder, ...files.map((name) => env[name])),
    state: existing(join(folder, 'sso/cache')),
  };
}

function vertex(env: Environment): Needs {
  const regions = [env.CLOUD_ML_REGION || 'us-east5', ...namesIn(env, /^VERTEX_REGION_/).map((name) => env[name])];
  const gateway = hostOf(env.ANTHROPIC_VERTEX_BASE_URL);
  const model = {
    hosts: gateway ? [gateway] : regions.map(vertexHost),
    variables: namesIn(
      env,
      /^(CLAUDE_CODE_\w*VERTEX\w*|ANTHROPIC_VERTEX_\w+|VERTEX_REGION_\w+|CLOUD_ML_REGION|METADATA_SERVER_DETECTION)$/,
    ),
  };
  if (isOn(env.CLAUDE_CODE_SKIP_VERTEX_AUTH)) return model;
  const gcloud = env.CLOUDSDK_CONFIG ?? join(env.HOME ?? '', '.config/gcloud');
  return {
    hosts: [...model.hosts, ...['oauth2', 'www', 'sts', 'iamcredentials'].map((name) => `${name}.googleapis.com`)],
    variables: [
      ...model.variables,
      'CLOUDSDK_CONFIG',
      ...namesIn(env, /^(GOOGLE_(APPLICATION_CREDENTIALS|CLOUD_(QUOTA_)?PROJECT)|GCLOUD_PROJECT)$/),
    ],
    read: existing(env.GOOGLE_APPLICATION_CREDENTIALS ?? join(gcloud, 'application_default_credentials.json')),
  };
}

function vertexHost(region: string | undefined): string {
  if (region === 'global') return 'aiplatform.googleapis.com';
  const spansRegions = region === 'us' || region === 'eu';
  return spansRegions ? `aiplatform.${region}.rep.googleapis.com` : `${region}-aiplatform.googleapis.com`;
}

function foundry(env: Environment): Needs {
  return {
    hosts: [hostOf(env.ANTHROPIC_FOUNDRY_BASE_URL) ?? `${env.ANTHROPIC_FOUNDRY_RESOURCE}.services.ai.azure.com`],
    variables: namesIn(env, /^(CLAUDE_CODE_\w*FOUNDRY\w*|ANTHROPIC_FOUNDRY_(BASE_URL|RESOURCE))$/),
    secretVariables: ['ANTHROPIC_FOUNDRY_API_KEY', 'ANTHROPIC_FOUNDRY_AUTH_TOKEN'],
  };
}

const isOn = (value = '') => /^(1|true|yes|on)$/i.test(value.trim());
const hostOf = (url = '') => URL.parse(url)?.host || undefined;
const namesIn = (env: Environment, pattern: RegExp) => Object.keys(env).filter((name) => pattern.test(name));
const existing = (...paths: (string | undefined)[]) => paths.flatMap((path) => (path && existsSync(path) ? path : []));
