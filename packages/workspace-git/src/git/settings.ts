import type { Git, Settings } from './run.ts';

export interface Overrides {
  readonly config: Settings;
  /** Filters without which the user's configuration says that a file must not be stored, such as `lfs`. */
  readonly requiredFilters: readonly string[];
  /** It has an `includeIf`, so another repository may read other settings. */
  readonly isConditional: boolean;
  /** It has an `insteadOf`. */
  readonly rewritesUrls: boolean;
  /** Where a fetch from `origin` goes, if that is plain from the settings. */
  readonly origin: string | undefined;
}

/** A tree's `.gitattributes` chooses among these programs, and they start in that tree, so none may run. */
const DISARMED: Readonly<Record<string, Settings>> = {
  filter: { clean: '', smudge: '', process: '', required: 'false' },
  merge: { driver: 'git merge-file %A %O %B' },
  hook: { enabled: 'false' },
};

const IDENTITY: Settings = { 'user.name': 'Writ', 'user.email': 'writ@localhost' };

/** What must be set over the configuration that git would read in this git directory. */
export async function readOverrides(git: Git, gitDir: string): Promise<Overrides> {
  const { stdout } = await git(['config', '--list', '-z'], { cwd: gitDir, env: { GIT_DIR: gitDir } });
  const config: Record<string, string> = { ...IDENTITY };
  const requiredFilters: string[] = [];
  for (const entry of stdout.split('\0')) {
    const [key = '', value = 'true'] = entry.split('\n');
    if (key in IDENTITY && value) config[key] = value;
    const [, section = '', name = '', variable] = /^(filter|merge|hook)\.(.*)\.(\w+)$/.exec(key) ?? [];
    for (const [each, off] of Object.entries(DISARMED[section] ?? {})) config[`${section}.${name}.${each}`] = off;
    if (variable === 'required' && /^(true|yes|on|1)$/i.test(value)) requiredFilters.push(name);
  }
  const rewritesUrls = /(^|\0)url\./.test(stdout);
  const origin = rewritesUrls ? undefined : /(?:^|\0)remote\.origin\.url\n([^\0]*)/.exec(stdout)?.[1];
  return { config, requiredFilters, isConditional: /(^|\0)includeif\./.test(stdout), rewritesUrls, origin };
}
