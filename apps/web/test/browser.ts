import { join } from 'node:path';
import { AxeBuilder } from '@axe-core/playwright';
import { afterAll, expect, onTestFinished, vi } from 'vitest';
import { project } from '../../cli/test/writ.ts';
import { launchChromium } from './chromium.ts';

const browser = await launchChromium();
afterAll(() => browser.close());

const SCREENS = { desktop: { width: 1280, height: 860 }, phone: { width: 375, height: 760 } };

/** `writ serve` in a scratch project, and a browser tab that has followed its sign-in link. */
export async function signedIn(files, options = {}, variables = {}) {
  const cli = project(files, variables);
  const server = cli.start('serve', '--port', '0', '--json');
  await vi.waitUntil(() => server.output.stdout.includes('\n'), { timeout: 60_000 });
  const { url, signIn } = JSON.parse(server.output.stdout).data;
  return { ...cli, url, ...(await openTab(signIn, options)) };
}

/** A tab of its own browser profile. The test fails if a script throws in it. */
export async function openTab(address: string, options = {}) {
  const context = await browser.newContext({ viewport: SCREENS.desktop, locale: 'en-US', ...options });
  const page = await context.newPage();
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => message.text().includes('Content Security Policy') && faults.push(message.text()));
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  page.setDefaultTimeout(Number(process.env.PAGE_TIMEOUT_MS ?? 60_000));
  await page.goto(address);
  return { page, inspect: (name: string) => inspect(page, name) };
}

/** Checks what is on the screen, in both themes and at both widths. With SCREENSHOTS set to a folder, it leaves pictures there. */
async function inspect(page, name: string) {
  const [own, folder] = [page.viewportSize(), process.env.SCREENSHOTS];
  for (const [screen, colorScheme] of [
    ['desktop', 'light'],
    ['phone', 'dark'],
  ]) {
    await page.setViewportSize(SCREENS[screen]);
    await page.emulateMedia({ colorScheme });
    // Only colours differ between the themes.
    const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ['violations'] });
    const { violations } = await (colorScheme === 'dark' ? axe.withRules('color-contrast') : axe).analyze();
    const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
    expect.soft(serious.map(({ id, nodes }) => `${name}, ${colorScheme}: ${id} at ${nodes[0].target}`)).toEqual([]);
    const fits = await page.evaluate('document.documentElement.scrollWidth <= innerWidth');
    expect.soft(fits, `${name} fits a ${screen}`).toBe(true);
    if (folder) await page.screenshot({ path: join(folder, `${name}-${screen}.png`), fullPage: true });
  }
  await page.setViewportSize(own);
}

export const button = (within, name) => within.getByRole('button', { name, exact: true });
export const status = (page, word) => page.locator('.heading').getByRole('status').getByText(word).waitFor();
export const card = (page, name) => page.getByRole('article', { name });
