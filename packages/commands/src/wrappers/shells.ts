import { rows } from '../rows.ts';
import { isKnown, prefixOf, showWord } from '../word.ts';
import type { Inner, Wrapper } from './inner.ts';

const shell: Wrapper = (args, { variables }, { input }) => {
  const operands = [...args];
  let letters = '';
  let startup = Object.hasOwn(variables, 'BASH_ENV');
  for (let [flag] = operands; isKnown(flag) && /^[-+]/.test(flag); [flag] = operands) {
    operands.shift();
    if (flag === '--' || flag === '-') break;
    if (flag === '--version' || flag === '--help') return { only: true, inner: [] };
    const namesFile = flag === '--rcfile' || flag === '--init-file';
    startup ||= namesFile;
    if (/^-\w/.test(flag)) letters += flag;
    if (namesFile || /^[-+]\w*[oO]/.test(flag)) operands.shift();
  }
  const [first, ...rest] = operands;
  const before: Inner[] = startup ? [{ kind: 'file', why: 'it runs a start-up file' }] : [];
  const run = (inner: Inner) => ({ only: true, inner: [...before, inner] });
  if (letters.includes('c')) return run({ script: first ?? '', args: rest });
  if (first !== undefined && first !== '/dev/stdin' && !letters.includes('s')) {
    const isFile = isKnown(first) || (!prefixOf(first).startsWith('/dev/') && (first.plain || !first.splits));
    return run({ kind: isFile ? 'file' : 'unknown', why: `it runs the script ${showWord(first)}` });
  }
  if (input === undefined) return run({ kind: 'unknown', why: 'a shell runs whatever comes on its standard input' });
  return run({ script: input, args: first === '/dev/stdin' ? operands : ['sh', ...operands], takesInput: true });
};

export const SHELLS: Readonly<Record<string, Wrapper>> = rows('sh bash dash ash zsh ksh mksh', shell);
