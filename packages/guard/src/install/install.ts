import { join, relative } from 'node:path';
import { createEngines } from '@writ/engines';
import { WritError } from '@writ/kernel';
import { AGENT_NAMES, type AgentName } from '../agents/table.ts';
import { gitFor } from '../disk/git.ts';
import { folderWith, gitFolderOf, readIfThere } from '../disk/paths.ts';
import { setTrusted } from '../disk/trust.ts';
import type { Options } from '../model/options.ts';
import { configOf, withTrust } from './codex-trust.ts';
import { apply, type Edit, revert } from './edits.ts';
import { printSettings, type Settings, withGuard, withoutGuard } from './settings.ts';
import { type Site, siteOf } from './site.ts';
import { SKILL } from './skill.ts';
import { type Installation, inspect } from './status.ts';

export interface InstallRequest {
  /** Default: to install, those on the `PATH`; to uninstall, all. */
  readonly agents?: readonly AgentName[];
  /** For every project of this user, and not only this one. */
  readonly user?: boolean;
}

const EXCLUDED = "# Writ's guard";

/** Nothing is written until every file has been understood. */
export async function install(
  options: Options,
  { agents = [], user }: InstallRequest,
): Promise<{ hooks: Installation[] }> {
  const { cwd, env, program } = options;
  if (!program) throw new WritError('invalid', 'installing the guard needs the option "program"');
  const { processes } = createEngines({ env });
  const git = gitFor(env);
  const present = await Promise.all(AGENT_NAMES.map((name) => processes.which(name, { cwd, path: env.PATH ?? '' })));
  const names = agents.length > 0 ? [...new Set(agents)] : AGENT_NAMES.filter((_, at) => present[at]);
  if (names.length === 0)
    throw new WritError('program_missing', 'neither claude nor codex is on the PATH', {
      hint: 'Name the agent: writ guard install claude',
    });

  const sites = names.map((name) => siteOf(options, name, user ? 'user' : 'project'));
  const own: Edit[] = [];
  const shared: Edit[] = [];
  for (const site of sites) {
    // The hook names paths of this machine, and `git reset --hard` would take it out of a tracked file.
    const tracked = await Promise.all(
      site.files.map(({ file }) => site.project && git.ask(site.project, 'ls-files', '--', file)),
    );
    const chosen = site.installed[0] ?? site.files.find((_, at) => !tracked[at]) ?? site.files[0];
    if (!chosen) continue;
    const { file, text, settings } = chosen;
    const after = withGuard(settings, site.name, program, site.project);
    own.push({ file, text: printSettings(after, text) }, { file: site.skill, text: SKILL });
    shared.push(...trustEdits(options, site, file, settings, after));
  }
  for (const edit of own) apply(env, edit, true);
  for (const edit of shared) apply(env, edit, false);
  settleProject(options, sites[0]?.project);
  return { hooks: await Promise.all(names.map((name) => inspect(options, name, user ? 'user' : 'project'))) };
}

export async function uninstall(options: Options, { agents = [], user }: InstallRequest) {
  const sites = (agents.length > 0 ? agents : AGENT_NAMES).map((name) =>
    siteOf(options, name, user ? 'user' : 'project'),
  );
  const found = sites.flatMap((site) => site.installed.map((each) => ({ ...each, site })));
  const edits = found.flatMap(({ file, text, settings, site }): Edit[] => [
    ...trustEdits(options, site, file, settings, {}),
    { file: site.skill, text: undefined },
    { file, text: printSettings(withoutGuard(settings), text) },
  ]);
  for (const edit of edits) revert(options.env, edit);
  settleProject(options, sites[0]?.project);
  return { removed: found.map(({ site, file }) => ({ agent: site.name, scope: site.scope, file })) };
}

function trustEdits({ env }: Options, { name }: Site, file: string, before: Settings, after: Settings): Edit[] {
  if (name !== 'codex') return [];
  const text = withTrust(readIfThere(configOf(env)) ?? '', env, file, before, after);
  return [{ file: configOf(env), text: text || undefined }];
}

/** Has git pass over the guard's files, so that `git clean` leaves them and `git add` does not take them. */
function settleProject(options: Options, project: string | undefined): void {
  if (!project) return;
  const files = AGENT_NAMES.flatMap((name) => {
    try {
      const { installed, skill } = siteOf(options, name, 'project');
      return installed.flatMap(({ file }) => [file, skill]);
    } catch {
      // Settings that do not parse hold no hook that runs.
      return [];
    }
  });
  setTrusted(options.env, project, files.length > 0);
  const root = folderWith('.git', project);
  if (!root) return;
  const file = join(gitFolderOf(root), 'info', 'exclude');
  const heading = `${EXCLUDED} in ${project}\n`;
  const [before = '', rest = ''] = (readIfThere(file) ?? '').split(heading);
  const others = before + rest.replace(/^(\/.*\n)*# end\n/, '');
  const patterns = files.map((each) => `/${relative(root, each).replace(/[\\*?[]/g, '\\$&')}\n`);
  const block = files.length > 0 ? `${heading}${patterns.join('')}# end\n` : '';
  apply(options.env, { file, text: block + others }, false);
}
