// npm runs this when Writ is installed from a git URL, where there is no bundle yet. It must run on any Node.
import { spawnSync } from 'node:child_process';
import { basename } from 'node:path';

// pnpm runs it too, on each install, and the build below starts with such an install.
if (basename(process.env.npm_execpath ?? '') === 'npm-cli.js' && !process.env.WRIT_PREPARING) {
  // These describe the outer install, and would send the inner one to its folder.
  const outer = /^npm_config_(global|location|prefix|global_prefix|local_prefix|user_agent|omit)$/i;
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !outer.test(name)));
  const { status } = spawnSync(process.execPath, [process.env.npm_execpath, 'run', 'build'], {
    env: { ...env, CI: 'true', WRIT_PREPARING: '1' },
    stdio: ['ignore', 2, 2],
  });
  process.exitCode = status ?? 1;
}
