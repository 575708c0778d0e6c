import { basename } from 'node:path';
import type { Classified, ProgramClassifier, Provider, RawRequest } from '@writ/engine-api';
import type { Classifier } from '../model/action.ts';
import type { Parts, Providers } from '../model/parts.ts';

export type Claim = { readonly provider: Provider; readonly actions: readonly Classified[] };

/** The provider that claims the origin of a request, and what it says that the request does. */
export async function claimRequest(
  { providers, host }: Pick<Classifier, 'providers' | 'host'>,
  request: RawRequest,
): Promise<Claim | undefined> {
  for (const provider of providers.values()) {
    const actions = await provider.classifyRequest?.(request, host(provider));
    if (actions?.length) return { provider, actions };
  }
  return undefined;
}

/** The provider that claims a program. */
export function claimantOf(
  providers: Providers,
  program: string,
): { provider: Provider; classify: ProgramClassifier } | undefined {
  const provider = providers.values().find(({ programs = {} }) => Object.hasOwn(programs, program));
  const classify = provider?.programs?.[program];
  return classify && { provider, classify };
}

/** What a claimed program needs in order to act on the target that its classifier assumed. */
export function environmentFor({ providers, env }: Parts, path = ''): Record<string, string> {
  const program = basename(path)
    .toLowerCase()
    .replace(/\.exe$/, '');
  return { ...claimantOf(providers, program)?.provider.programEnvironment?.(env) };
}
