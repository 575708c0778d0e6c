import { oneLine, type Part, paragraphs } from '../terminal/layout.ts';
import { printable } from '../terminal/style.ts';

// Whatever comes from a capability or a run goes into a code span or a code block. Only there does a forge leave text
// alone: elsewhere it also turns names into mentions, and addresses into links.

const LONGEST_SPAN = 200;
const LONGEST_BLOCK = 20_000;
/** A comment on GitHub holds 65,536 characters. */
const LONGEST_DOCUMENT = 60_000;
const CUT = 'The rest is left out for length. `--json` gives all of it.';

const ticksFor = (text: string, least: number) =>
  '`'.repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), least));

export function span(text: string): string {
  const whole = printable(oneLine(text), false).replace(/\s+/g, ' ');
  const shown = whole.length > LONGEST_SPAN ? `${whole.slice(0, LONGEST_SPAN).toWellFormed()}…` : whole;
  const ticks = ticksFor(shown, 1);
  const pad = ticks.length > 1 || shown === '' ? ' ' : '';
  return ticks + pad + shown + pad + ticks;
}

/** Text as the terminal would show it, under a heading. Nothing, if there is no text. */
export function block(heading: string, text: Part, language = 'text'): Part {
  if (!text) return undefined;
  const whole = printable(text, false);
  const shown = whole.slice(0, LONGEST_BLOCK).toWellFormed();
  const ticks = ticksFor(shown, 3);
  return paragraphs(`#### ${heading}`, `${ticks}${language}\n${shown}\n${ticks}`, whole.length > LONGEST_BLOCK && CUT);
}

/** A list of steps, nested by depth. */
export function stepList<Step extends { readonly depth: number }>(steps: readonly Step[], row: (step: Step) => string) {
  const top = steps[0]?.depth ?? 0;
  const rows = steps.map((step) => `${'  '.repeat(Math.max(0, step.depth - top))}- ${row(step)}`);
  let length = 0;
  const shown = rows.filter((each) => {
    length += each.length + 1;
    return length <= LONGEST_BLOCK;
  });
  return paragraphs(shown.join('\n'), shown.length < rows.length && CUT);
}

/** As many whole parts as a comment holds, and a note if that is not all. */
export function document(...parts: Part[]): string {
  let length = 0;
  const given = parts.filter((part) => part) as string[];
  const shown = given.filter((part) => {
    length += part.length + 2;
    return length <= LONGEST_DOCUMENT;
  });
  return paragraphs(...shown, shown.length < given.length && CUT);
}
