import { type BuiltInTable, patterns } from './table.ts';

/** Only the commands that change a registry. A dry run of `publish` still runs the package's scripts. */
export const npm: BuiltInTable = {
  help: 'h help',
  values: 'registry tag access otp prefix w|workspace F|filter C|dir cwd userconfig loglevel',
  switches: 'r recursive f force s silent no-git-checks provenance workspaces dry-run',
  local: patterns('publish|unpublish --dry-run'),
  write: patterns('publish|deprecate|undeprecate, dist-tag|dist-tags|owner|tag add, access set|grant'),
  destroy: patterns('unpublish, dist-tag|dist-tags|owner|tag rm|remove, access revoke'),
};

export const yarn: BuiltInTable = {
  ...npm,
  // Yarn 1 ignores `--dry-run`, and publishes.
  local: patterns('npm publish --dry-run'),
  write: patterns(
    'publish, npm publish, workspace * publish, workspace * npm publish, workspaces ** publish, tag|owner add, npm tag add',
  ),
  destroy: patterns('tag|owner rm|remove, npm tag remove'),
  refine: (action) => [action.operation.endsWith(' publish') ? { ...action, operation: 'publish' } : action],
};

export const cargo: BuiltInTable = {
  help: 'h help',
  values: 'p|package registry token manifest-path version index config Z color',
  switches: 'q quiet v verbose locked offline frozen allow-dirty no-verify',
  local: patterns('publish --dry-run|-n, +* publish --dry-run|-n'),
  write: patterns('publish, +* publish, yank --undo, owner --add|-a'),
  destroy: patterns('yank, +* yank, owner --remove|-r'),
  refine: (action) => [{ ...action, operation: action.operation.replace(/^\+\S* /, '') }],
};
