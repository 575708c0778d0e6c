import type { Pack } from '@writ/charter';
import type { Provider, Strategy } from '@writ/engine-api';
import { gitProvider } from '@writ/provider-git';
import { githubProvider } from '@writ/provider-github';
import { kubernetesProvider } from '@writ/provider-kubernetes';
import { commandProvider, filesProvider, httpProvider } from '@writ/provider-system';

export const PROVIDERS: readonly Provider[] = [
  filesProvider,
  commandProvider,
  httpProvider,
  gitProvider,
  githubProvider,
  kubernetesProvider,
];

export const STRATEGIES: readonly Strategy[] = [];

export const PACK: Pack = { files: {} };
