import { nearest } from '@writ/kernel';
import { type Fence, findFences } from '../markdown/fences.ts';
import type { Source, Span } from '../source/source.ts';

/** Where a capability's YAML is: all of a YAML file, or the one `writ` block of a Markdown file. */
export function findBlock(source: Source): { readonly yaml: Span; readonly prose?: string } | undefined {
  const { file, text } = source;
  const whole = { yaml: { start: 0, end: text.length } };
  if (!source.readable || /\.(?:ya?ml|json)$/i.test(file)) return whole;
  const fences = findFences(text);
  if (!/\.(?:md|markdown)$/i.test(file) && !looksLikeMarkdown(text, fences)) return whole;
  const [block, second] = fences.filter(({ language }) => language === 'writ');
  if (!block) {
    reportMissing(source, fences);
    return undefined;
  }
  if (second) source.report(second, 'a capability has one writ block, and this is a second', EXAMPLE_HINT);
  if (!block.closed) source.report(block, 'the writ block is never closed', 'End it with the fence that opens it.');
  const prose = [text.slice(0, block.start).trim(), text.slice(block.end).trim()].filter(Boolean).join('\n\n');
  return { yaml: block.content, ...(prose && { prose }) };
}

/** In YAML a fence can only be inside a value, such as a prompt, where it is indented. */
function looksLikeMarkdown(text: string, fences: readonly Fence[]): boolean {
  return fences.some(({ start }) => text[start] !== ' ') || (fences.length > 0 && !/^steps:/m.test(text));
}

const EXAMPLE_HINT = 'To show an example, mark its block as yaml, or put it inside a longer fence.';

function reportMissing(source: Source, fences: readonly Fence[]): void {
  const old = fences.find(({ language }) => language === 'runtime');
  const close = fences.find(({ language }) => /^ya?ml$/.test(language) || nearest(language, ['writ']));
  if (old) {
    source.report(old, 'this is a runtime block, which Writ does not run', `Convert it: writ import ${source.file}`);
  } else {
    const hint = close ? 'If this block is the capability, open it with ```writ.' : 'Put the steps in a ```writ block.';
    source.report(close ?? { start: 0, end: 0 }, `${source.file} has no writ block`, hint);
  }
}
