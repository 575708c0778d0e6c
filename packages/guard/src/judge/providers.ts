import type { Provider } from '@writ/engine-api';
import { BUILT_IN_PROVIDERS } from '@writ/sdk/internal';

// Loaded only for a line that needs one of them: building their operations takes longer than judging a push.
export const PROVIDERS = new Map<string, Provider>(BUILT_IN_PROVIDERS.map((provider) => [provider.name, provider]));

export const CLAIMED: readonly string[] = BUILT_IN_PROVIDERS.flatMap(({ programs = {} }) => Object.keys(programs));
