import { execFileSync } from 'node:child_process';
import { chromium } from 'playwright-core';

const QUIET = ['--disable-gpu', '--disable-quic', '--disable-background-networking', '--disable-component-update'];

/** The `chromium` on the PATH, with nothing else of this environment. The benchmarks use it too. */
export function launchChromium() {
  const { PATH = '' } = process.env;
  const executablePath = execFileSync('sh', ['-c', 'command -v chromium'], { encoding: 'utf8' }).trim();
  return chromium.launch({ executablePath, args: QUIET, env: { PATH } });
}
