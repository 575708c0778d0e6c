import { acp } from '@writ/agent-acp';
import { claude } from '@writ/agent-claude';
import { codex } from '@writ/agent-codex';
import type { AgentAdapter, Provider, Strategy } from '@writ/engine-api';
import { gitProvider } from '@writ/provider-git';
import { githubProvider } from '@writ/provider-github';
import { kubernetesProvider } from '@writ/provider-kubernetes';
import { commandProvider, filesProvider, httpProvider } from '@writ/provider-system';
import { debate, goap, htn, supervisor } from '@writ/strategies';

export const PROVIDERS: readonly Provider[] = [
  filesProvider,
  commandProvider,
  httpProvider,
  gitProvider,
  githubProvider,
  kubernetesProvider,
];

/** The first release's providers. A project may already use the name of a later one, which then gives way. */
const FIRST_PROVIDERS = ['files', 'command', 'http', 'git', 'github', 'kubernetes'];

export const isFixed = (provider: Provider): boolean =>
  !PROVIDERS.includes(provider) || FIRST_PROVIDERS.includes(provider.name);

export const STRATEGIES: readonly Strategy[] = [htn, goap, supervisor, debate];

export const AGENTS: readonly AgentAdapter[] = [claude, codex, acp];

export { PACK } from '../pack/generated/pack.ts';
