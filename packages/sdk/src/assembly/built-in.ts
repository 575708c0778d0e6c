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

export const STRATEGIES: readonly Strategy[] = [htn, goap, supervisor, debate];

export const AGENTS: readonly AgentAdapter[] = [claude, codex, acp];

export { PACK } from '../pack/generated/pack.ts';
