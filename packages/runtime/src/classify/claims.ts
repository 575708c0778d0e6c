import { basename } from 'node:path';
import type { Classified, Provider, Reach } from '@writ/engine-api';
import type { Classifier } from '../model/action.ts';
import type { Parts } from '../model/parts.ts';

/** Variables that decide which code any program runs, and where it finds its configuration. */
const STEERS_ANY = /^(PATH$|HOME$|XDG_CONFIG|LD_|DYLD_)/i;

export type Claim = {
  readonly provider: Provider;
  readonly actions: readonly Classified[];
  readonly ofProgram?: boolean;
};

/** The provider that can say what an operation really does, and what it says. */
export async function claimOf(
  { providers, host }: Classifier,
  own: Provider,
  reach: Reach,
): Promise<Claim | undefined> {
  const { actions, argv, request } = reach;
  if (actions?.length) return { provider: own, actions };
  const program = programName(argv?.[0]);
  for (const provider of providers.values()) {
    const { programs = {} } = provider;
    const classify = Object.hasOwn(programs, program) ? programs[program] : undefined;
    const claimed = argv
      ? (await classify?.(argv.slice(1), host(provider)))?.map((each) => doubted(each, provider, reach))
      : request && (await provider.classifyRequest?.(request, host(provider)));
    if (claimed?.length) return { provider, actions: claimed, ofProgram: argv !== undefined };
  }
  return undefined;
}

/** What a claimed program needs in order to act on the target that its classifier assumed. */
export function environmentFor({ providers, env }: Parts, program: string | undefined): Record<string, string> {
  const claimant = providers.values().find(({ programs = {} }) => Object.hasOwn(programs, programName(program)));
  return { ...claimant?.programEnvironment?.(env) };
}

function programName(path = ''): string {
  return basename(path)
    .toLowerCase()
    .replace(/\.exe$/, '');
}

/** A classifier reads the words of a command line. What else can change their meaning makes it graver. */
function doubted(action: Classified, provider: Provider, { argv = [], variables = [] }: Reach): Classified {
  const steering = variables.find((name) => STEERS_ANY.test(name) || provider.steeringVariables?.test(name));
  if (steering) return { ...action, effect: 'destroy', detail: `${steering} can change what it does` };
  // Any file can be called `git`.
  return action.effect === 'read' && argv[0]?.includes('/') ? { ...action, effect: 'write' } : action;
}
