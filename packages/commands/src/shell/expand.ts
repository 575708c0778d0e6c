import { forEachChild, type ParsedScript, parse, type SyntaxNode, type Word as WordNode, type WordPart } from 'unbash';
import { concat, isKnown, joinWords, matching, showWord, unknown, unsplit, type Word } from '../word.ts';
import { alternativesOf } from './braces.ts';
import { DEFAULT_SEPARATORS, joinPieces, type Piece, splitFields } from './fields.ts';
import { fromGaps } from './gaps.ts';
import { aNumber, parameter, variable } from './parameters.ts';
import { cannotRead, checkLimit, deeper, type Place, spend, subshell } from './place.ts';
import type { Value } from './scope.ts';

/** `loose` is outside quotes, `single` is outside quotes where nothing is split, as in an assignment. */
type Quoting = 'loose' | 'single' | 'quoted';

/** The words that one written word becomes. Commands inside it are read on the way. */
export async function expandWord(node: WordNode, place: Place): Promise<Word[]> {
  const parts = node.parts ?? [];
  for (const [at, part] of parts.entries()) {
    const alternatives = part.type === 'BraceExpansion' && alternativesOf(part);
    if (!alternatives) continue;
    const [before, after] = [parts.slice(0, at), parts.slice(at + 1)].map((side) =>
      side.map(({ text }) => text).join(''),
    );
    const words: Word[] = [];
    for (const each of alternatives) {
      const word = parseWord(`${before}${each}${after}`, place);
      if (word) words.push(...(await expandWord(word, deeper(place))));
      checkLimit('words', words.length);
    }
    return words;
  }
  const [separators = DEFAULT_SEPARATORS] = variable(place, 'IFS');
  const words = splitFields(await piecesOf(node, place, 'loose'), separators);
  checkLimit('words', words.length);
  return words;
}

/** A word that stays one word. */
export async function expandOne(node: WordNode, place: Place): Promise<Word> {
  return unsplit(joinPieces(await piecesOf(node, place, 'single')));
}

export async function expandQuoted(parts: readonly WordPart[], place: Place): Promise<Word> {
  return unsplit(joinPieces(await expandParts(parts, place, 'quoted')));
}

/** Reads the commands inside a test or a sum, whose value does not matter. */
export async function readWithin(node: SyntaxNode, place: Place): Promise<void> {
  const pending = [node];
  for (const each of pending) {
    spend(place, 'work', 10);
    if (each.type === 'Script') await substitute(each, place);
    else if (each.type === 'Word') await expandOne(each, place);
    else forEachChild(each, (child) => void pending.push(child));
    if (each.type === 'ArithmeticWord') checkOperand(each.value, place);
    const changes =
      (each.type === 'ArithmeticBinary' || each.type === 'ArithmeticUnary') && ASSIGNS.test(each.operator);
    const target = changes && ('left' in each ? each.left : each.operand);
    if (target && target.type === 'ArithmeticWord') place.scope.variables.set(target.value, [aNumber(target.value)]);
  }
}

const ASSIGNS = /^(\+\+|--|([-+*/%&|^]|<<|>>)?=)$/;

/** In a sum, bash evaluates what a variable holds, and runs a substitution in its subscript. */
function checkOperand(text: string, place: Place): void {
  const held = place.scope.variables.get(text.replace(/^\$\{?|\}$/g, '')) ?? [];
  if (held.some((word) => isKnown(word) && /\$\(|`/.test(word))) {
    cannotRead(place, { kind: 'unknown', why: `a sum would run what ${text} holds` });
  }
}

function parseWord(text: string, place: Place): WordNode | undefined {
  spend(place, 'work', text.length + 100);
  const command = parse(`: ${text.replace(/^#/, '\\#')}`).commands[0]?.command;
  const [word] = command?.type === 'Command' ? command.args : [];
  return word?.type === 'Word' ? word : undefined;
}

async function piecesOf(node: WordNode, place: Place, quoting: Quoting): Promise<Piece[]> {
  const { text, value, pos, end } = node;
  const parts = node.parts ?? [{ type: 'Literal', text, value, pos, end }];
  const [first, ...rest] = parts;
  const [tilde] = (first?.type === 'Literal' && quoting !== 'quoted' && /^~[\w+-]*(?=\/|$)/.exec(first.text)) || [];
  if (first?.type !== 'Literal' || tilde === undefined) return expandParts(parts, place, quoting);
  const home = tilde === '~' ? unsplit(concat(variable(place, 'HOME'))) : unknown(tilde);
  const after = { type: first.type, text, pos, end, value: first.value.slice(tilde.length) };
  return [{ word: home }, ...(await expandParts([after, ...rest], place, quoting))];
}

async function expandParts(parts: readonly WordPart[], place: Place, quoting: Quoting): Promise<Piece[]> {
  const pieces: Piece[] = [];
  for (const part of parts) {
    for (const piece of await expandPart(part, place, quoting)) {
      spend(place, 'work', piece === 'gap' ? 1 : showWord(piece.word).length + 10);
      pieces.push(piece);
    }
  }
  return pieces;
}

async function expandPart(part: WordPart, place: Place, quoting: Quoting): Promise<Piece[]> {
  const loose = quoting === 'loose';
  const items = (value: Value, isList: boolean): Piece[] => {
    if (!isList && !loose) return [{ word: unsplit(joinWords(value)) }];
    return value.flatMap((word, at): Piece[] => (at > 0 ? ['gap', { word, loose }] : [{ word, loose }]));
  };
  switch (part.type) {
    case 'Literal':
    case 'SingleQuoted':
    case 'AnsiCQuoted':
      return [{ word: fromGaps(part.value) }];
    case 'DoubleQuoted':
    case 'LocaleString':
      return part.parts.length === 0 ? [{ word: '' }] : expandParts(part.parts, place, 'quoted');
    case 'Glob':
    case 'ExtendedGlob':
      await expandParts(part.parts ?? [], deeper(place), 'quoted');
      return [{ word: loose ? matching(part.type === 'Glob' ? part.text : '*') : part.text }];
    case 'BraceExpansion':
      if (!part.parts) return [{ word: fromGaps(part.text) }];
      return [{ word: '{' }, ...(await expandParts(part.parts, deeper(place), quoting)), { word: '}' }];
    case 'SimpleExpansion':
      return items(variable(place, part.text.slice(1)), part.text === '$@');
    case 'ParameterExpansion': {
      const value = await parameter(part, place, (word) => expandOne(word, deeper(place)));
      if (!('type' in value)) return items(value, part.parameter === '@' || part.index?.text === '@');
      // Whether an operand's own quotes count depends on the shell and the operator.
      if (/["'\\]/.test(value.text)) return items([unknown(showWord(await expandOne(value, deeper(place))))], false);
      return items([await expandOne(value, deeper(place))], false);
    }
    case 'CommandExpansion': {
      // `${ …; }` runs in the shell itself.
      const output = await substitute(part.script, place, part.text.startsWith('${'));
      return items([isKnown(output) ? withoutLastNewlines(output) : (output ?? unknown(part.text))], false);
    }
    case 'ProcessSubstitution':
      await substitute(part.script, { ...place, input: undefined });
      return [{ word: concat(['/dev/fd/', aNumber('N')]) }];
    case 'ArithmeticExpansion':
      if (part.expression) await readWithin(part.expression, deeper(place));
      return [{ word: aNumber(part.text) }];
  }
}

function withoutLastNewlines(text: string): string {
  let end = text.length;
  while (text[end - 1] === '\n') end--;
  return text.slice(0, end);
}

async function substitute(script: ParsedScript | undefined, place: Place, shares = false): Promise<Word | undefined> {
  if (script)
    return (await place.reader.readTree(script, shares ? place : subshell(place, { redirects: [], captured: true })))
      .output;
  cannotRead(place, { kind: 'syntax', why: 'a substitution does not parse' });
  return undefined;
}
