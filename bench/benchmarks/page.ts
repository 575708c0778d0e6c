import { launchChromium } from '../../apps/web/test/chromium.ts';
import { median, type Row, timeInTurns } from '../frame/benchmark.ts';
import { project } from '../frame/project.ts';
import { server } from '../frame/server.ts';

const STEPS = 10_000;
const ROUNDS = 5;

/** Does `change` to the page, and gives the milliseconds until `shown` holds and a frame has been drawn. */
const timed = (change: string, shown: string) => `(async () => {
  const frame = () => new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
  const $ = (selector) => document.querySelector(selector);
  const began = performance.now();
  ${change};
  do await frame(); while (!(${shown}));
  return performance.now() - began;
})()`;

const type = (text: string) => `$('.timeline input').select(), document.execCommand('insertText', false, '${text}')`;
const lists = (path: string) => `$('.rows')?.textContent.includes('${path}')`;

/** In this order, since each starts where the last left off. */
const ACTIONS = {
  'open its timeline': timed(`$('.tabs button:nth-child(2)').click()`, lists('each[0]')),
  'scroll to its last step': timed(`$('.rows').scrollTop = 1e9`, lists(`each[${STEPS - 1}]`)),
  "show that step's details": timed(`$('.rows button:last-child').click()`, `$('[aria-label=Step]')`),
  'filter its steps': timed(type('[5000]'), lists('each[5000]')),
};

/** A run of 10,000 steps on the page. Needs `chromium` installed. */
export default async function* (): AsyncIterable<Row> {
  using sample = project({
    'wide.yaml': 'inputs: {items: {type: list}}\nsteps: [{id: each, for: "${inputs.items}", set: {n: "${item}"}}]',
    'inputs.json': JSON.stringify({ items: Array.from({ length: STEPS }, (_, index) => index) }),
  });
  const { id } = JSON.parse(sample.writ('run', 'wide.yaml', '--inputs', 'inputs.json', '--json')).data;
  await using served = await server(sample);
  await using browser = await launchChromium();
  const page = await browser.newPage({ viewport: { width: 1280, height: 860 }, locale: 'en-US', bypassCSP: true });
  await page.goto(served.signIn);
  const open = async (text: string) => {
    await page.goto(`${served.url}/runs/${id}`);
    await page.waitForFunction(`document.querySelector('.box')?.textContent.includes('${text}')`);
  };
  const whole = () => open('10,000 succeeded');

  const loads = await timeInTurns(ROUNDS, { first: () => open('each'), whole });
  yield { name: 'show a run of 10,000 steps on the page', value: loads.first, unit: 'ms', atMost: 1000 };
  yield { name: 'have all of its steps there', value: loads.whole, unit: 'ms', atMost: 5000 };

  const times = new Map<string, number[]>();
  for (let round = 0; round < ROUNDS; round++) {
    await whole();
    for (const [name, action] of Object.entries(ACTIONS))
      times.set(name, [...(times.get(name) ?? []), await page.evaluate<number>(action)]);
  }
  for (const [name, samples] of times) yield { name, value: median(samples), unit: 'ms', atMost: 200 };
}
