import { acp } from '@writ/agent-acp';
import { claude } from '@writ/agent-claude';
import { codex } from '@writ/agent-codex';
import type { AgentAdapter, Provider, Strategy } from '@writ/engine-api';
import { forgeProvider } from '@writ/provider-forge';
import { gitProvider } from '@writ/provider-git';
import { giteaProvider } from '@writ/provider-gitea';
import { githubProvider } from '@writ/provider-github';
import { gitlabProvider } from '@writ/provider-gitlab';
import { kubernetesProvider } from '@writ/provider-kubernetes';
import { slackProvider } from '@writ/provider-slack';
import { commandProvider, filesProvider, httpProvider } from '@writ/provider-system';
import { debate, goap, htn, supervisor } from '@writ/strategies';

const FORGES = [githubProvider, giteaProvider, gitlabProvider] as const;

export const PROVIDERS: readonly Provider[] = [
  filesProvider,
  commandProvider,
  httpProvider,
  gitProvider,
  ...FORGES,
  forgeProvider(FORGES),
  kubernetesProvider,
  slackProvider,
];

/** The first release's providers. A project may already use the name of a later one, which then gives way. */
const FIRST_PROVIDERS = ['files', 'command', 'http', 'git', 'github', 'kubernetes'];

export const isFixed = (provider: Provider): boolean =>
  !PROVIDERS.includes(provider) || FIRST_PROVIDERS.includes(provider.name);

export const STRATEGIES: readonly Strategy[] = [htn, goap, supervisor, debate];

export const AGENTS: readonly AgentAdapter[] = [claude, codex, acp];

export { PACK } from '../pack/generated/pack.ts';
