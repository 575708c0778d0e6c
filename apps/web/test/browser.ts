import { join } from 'node:path';
import { AxeBuilder } from '@axe-core/playwright';
import { afterAll, expect, onTestFinished, vi } from 'vitest';
import { project } from '../../cli/test/writ.ts';
import { launchChromium } from './chromium.ts';

const browser = await launchChromium();
afterAll(() => browser.close());

/** `writ serve` in a scratch project, and a browser tab that has followed its sign-in link. */
export async function signedIn(files, options = {}) {
  const cli = project(files);
  const server = cli.start('serve', '--port', '0', '--json');
  await vi.waitUntil(() => server.output.stdout.includes('\n'), { timeout: 60_000 });
  const { url, signIn } = JSON.parse(server.output.stdout).data;
  const context = await browser.newContext({ viewport: { width: 1280, height: 860 }, ...options });
  const page = await context.newPage();
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => message.text().includes('Content Security Policy') && faults.push(message.text()));
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  page.setDefaultTimeout(60_000);
  await page.goto(signIn);

  /** Checks what is on the screen. With SCREENSHOTS set to a folder, it also leaves a picture there. */
  const inspect = async (name) => {
    if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
    const { violations } = await new AxeBuilder({ page }).analyze();
    const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
    expect(serious.map(({ id, nodes }) => `${name}: ${id} at ${nodes[0].target}`)).toEqual([]);
    expect(await page.evaluate('document.documentElement.scrollWidth <= innerWidth'), `${name} fits`).toBe(true);
  };
  return { ...cli, url, page, inspect };
}
