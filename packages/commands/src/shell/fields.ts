import { concat, isKnown, matching, partsOf, unknown, type Word } from '../word.ts';

/** A stretch of a word. The shell splits what is `loose`, and `gap` lies between the items of `"$@"`. */
export type Piece = { readonly word: Word; readonly loose?: boolean } | 'gap';

export const DEFAULT_SEPARATORS = ' \t\n';

/** The words that the pieces make, where `separators` is the value of `IFS`. */
export function splitFields(pieces: readonly Piece[], separators: Word): Word[] {
  const fields: Word[][] = [[]];
  const add = (word: Word) => fields.at(-1)?.push(word);
  for (const piece of pieces) {
    if (piece === 'gap') fields.push([]);
    else if (!piece.loose) add(piece.word);
    else {
      for (const part of partsOf(piece.word)) {
        for (const [at, field] of split(part, separators).entries()) {
          if (at > 0) fields.push([]);
          if (field !== '') add(field);
        }
      }
    }
  }
  return fields.filter((field) => field.length > 0).map(concat);
}

function split(part: Word, separators: Word): Word[] {
  if (!isKnown(part)) return [{ ...part, splits: part.splits || !part.plain }];
  const isUsual = isKnown(separators) && [...separators].every((each) => /\s/.test(each) || !part.includes(each));
  if (!isUsual) return [unknown(part, { splits: true })];
  return part.split(new RegExp(`[${separators.replace(/\S/g, '')}]+`)).map(withPatterns);
}

function withPatterns(text: string): Word {
  return concat(text.split(/([*?]|\[[^[\]]+\])/).map((part, at) => (at % 2 ? matching(part) : part)));
}

/** The pieces as one word, as in an assignment. */
export function joinPieces(pieces: readonly Piece[]): Word {
  return concat(pieces.map((piece) => (piece === 'gap' ? ' ' : piece.word)));
}
