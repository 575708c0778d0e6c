import { execFileSync } from 'node:child_process';

/** The user's own settings for the registry, without what the scripts around this test have added. */
export const npmEnv = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(p?npm_(?!config_(registry|cache|userconfig)$)|NODE_PATH$)/.test(name),
  ),
);

export const npm = (cwd, ...args) =>
  execFileSync('npm', [...args, '--no-audit', '--no-fund'], { cwd, env: npmEnv, stdio: 'pipe' });
