import { execFileSync } from 'node:child_process';
import { chromium } from 'playwright-core';

const QUIET = ['--disable-gpu', '--disable-quic', '--disable-background-networking', '--disable-component-update'];

/** The headless shell is the same engine without a window's tabs and menus, which cost more than the page does. */
const FIND = 'command -v chromium-headless-shell || command -v chromium';

/** The Chromium on the PATH, with nothing else of this environment. The benchmarks use it too. */
export function launchChromium() {
  const { PATH = '' } = process.env;
  const executablePath = execFileSync('sh', ['-c', FIND], { encoding: 'utf8' }).trim();
  return chromium.launch({ executablePath, args: QUIET, env: { PATH } });
}
