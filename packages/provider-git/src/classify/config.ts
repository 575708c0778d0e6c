import { destroy, hasAny, RUNS, read, type Subcommand, WRITES_FILE, write } from './subcommand.ts';

/** Git has hundreds of settings that name a program or change what a push does, so only the harmless are listed. */
const HARMLESS = [
  /^(user|author|committer)\.(name|email)=/,
  /^(color|advice|column|i18n|status)\.[^=]+=/,
  /^core\.(quotepath|autocrlf|eol|safecrlf|filemode|ignorecase|longpaths|abbrev|whitespace)=/,
  /^(commit|tag)\.gpgsign=(false|no|off|0)$/,
  /^(init\.defaultbranch|pull\.(rebase|ff)|merge\.(ff|conflictstyle)|gc\.auto|protocol\.version)=/,
  /^(diff\.(renames|algorithm|noprefix|context)|log\.(date|decorate)|(tag|branch)\.sort|push\.autosetupremote)=/,
  /^core\.(pager=(cat)?|editor=(true|:)|hookspath=\/dev\/null|fsmonitor=false)$/,
];

/** Why `name=value` cannot be trusted, unless it is known to be harmless. */
export function settingDanger(setting: string): string | undefined {
  const [name = '', value = 'true'] = setting.split(/=(.*)/s);
  if (HARMLESS.some((pattern) => pattern.test(`${name.toLowerCase()}=${value}`))) return undefined;
  return `the setting ${name.replace(/\/\/.*@/s, '//')} can change what git runs or pushes`;
}

export const config: Subcommand = {
  optionsFirst: true,
  options: `global system local worktree blob= f|file= get get-all get-regexp get-urlmatch get-color get-colorbool l|list
    add replace-all unset unset-all fixed-value t|type= bool int bool-or-int bool-or-str path expiry-date z|null
    name-only includes show-origin show-scope default= all regexp`,
  dangers: { [RUNS]: 'e|edit', 'it rewrites a whole section of settings': 'rename-section remove-section' },
  judge(line) {
    const { operands } = line;
    const [verb = ''] = operands;
    if (verb === 'edit') return destroy(RUNS);
    const changes = hasAny(line, 'add replace-all unset unset-all');
    const asks = ['get', 'list'].includes(verb) || hasAny(line, 'get get-all get-regexp get-urlmatch list');
    if (!changes && (asks || operands.length < 2)) return read;
    if (line.options.has('file')) return destroy(WRITES_FILE);
    const [name, value = ''] = verb === 'set' || verb === 'unset' ? operands.slice(1) : operands;
    const danger = settingDanger(`${name}=${value}`);
    return danger ? destroy(danger) : write;
  },
};
