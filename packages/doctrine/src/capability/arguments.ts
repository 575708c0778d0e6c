import { isTemplated } from '../template/render.ts';
import { scanWords } from '../template/words.ts';
import { entriesOf, itemsOf, toValue } from '../yaml/tree.ts';
import { commandWords, SCRIPT_HINT } from './command.ts';
import { type Draft, pickTemplates, siteOf, treeOf } from './draft.ts';
import type { Named, Word } from './model.ts';
import { finder, readTemplate } from './reader.ts';

/** The words of `args` or `run`, from a list or a line. */
export function readWords(draft: Draft, key: 'args' | 'run'): readonly Word[] | undefined {
  const { source } = draft.reader;
  const written = draft.written[key];
  if (written === undefined) return undefined;
  const tree = treeOf(draft, key);
  const find = finder(source, tree);
  const words =
    typeof written === 'string'
      ? source
          .attempt(tree, () => (key === 'run' ? commandWords(written) : scanWords(written)))
          ?.map(({ text, raw }) => ({ text, raw, span: find(raw) }))
      : written.map((text, at) => ({ text, raw: '', span: itemsOf(tree)[at] ?? tree }));
  if (!words) return undefined;
  const runsProgram = key === 'run' || draft.written.provider === 'command';
  const shellText = runsProgram ? words[indexOfShellText(words.map(({ text }) => text))] : undefined;
  if (shellText && isTemplated(shellText.text)) {
    source.report(shellText.span, "a template in a shell's -c text would let a value run as code", SCRIPT_HINT);
  }
  return words.map(({ text, raw, span }) => {
    if (/^(?:[-\w]+=)?[“‘]/.test(raw)) source.report(span, 'curly quotes do not quote', 'Use straight quotes.');
    readTemplate(siteOf(draft, key), text, span);
    return { text, position: source.locate(span), ...(/^["']/.test(raw) && { quoted: true }) };
  });
}

const SHELL = /(?:^|[/\\])(?:(?:a|ba|c|da|fi|k|mk|tc|z)?sh|pwsh|powershell|cmd)(?:\.exe)?$/i;
const COMMAND_FLAG = /^(?:-[a-bd-zA-Z]*c[a-zA-Z]*|--?[cC]ommand|\/[cC])$/;

/** Where the text is that a shell will run, also behind a wrapper such as `env` or `docker exec`; else -1. */
function indexOfShellText(words: readonly string[]): number {
  const shell = words.findIndex((word) => SHELL.test(word));
  if (shell === -1) return -1;
  let takesText = false;
  for (let at = shell + 1; at < words.length; at++) {
    const word = words[at] ?? '';
    if (COMMAND_FLAG.test(word)) takesText = true;
    else if (!/^[-+]/.test(word)) return takesText ? at : -1;
    if (/^[-+][a-zA-Z]*[oO]$/.test(word)) at++;
  }
  return -1;
}

export function readNamed(draft: Draft): Named {
  if (!pickTemplates(draft, 'with').with) return {};
  return Object.fromEntries(
    entriesOf(treeOf(draft, 'with')).map(([name, { key, value }]) => [
      name,
      { value: toValue(value, 'json'), spelled: toValue(value, 'spelled'), position: draft.reader.source.locate(key) },
    ]),
  );
}
