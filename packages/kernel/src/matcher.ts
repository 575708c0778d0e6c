export interface Needle {
  readonly text: string;
  readonly replacement: string;
  /** It does not match where its last word goes on. */
  readonly endsWord?: boolean;
}

/** Finds many texts at once. Where several start at one place, the longest wins. */
export interface Matcher {
  /** The first needle with a given text stays. */
  add(needle: Needle): void;
  replace(text: string): string;
  /** How much of a stream's text holds no needle whose rest may be yet to come. */
  safeLength(text: string): number;
}

/** A regular expression cannot hold a text of more than 32,767 characters, so it looks only for how each begins. */
const HEAD = 64;

export function createMatcher(): Matcher {
  const needles = new Map<string, Needle>();
  let built: { longestFirst: Needle[]; heads: RegExp } | undefined;

  function* matches(text: string): Generator<[number, Needle]> {
    built ??= build([...needles.values()]);
    const { longestFirst, heads } = built;
    heads.lastIndex = 0;
    for (let head = heads.exec(text); head; head = heads.exec(text)) {
      const { index } = head;
      const needle = longestFirst.find((each) => isAt(text, index, each));
      heads.lastIndex = index + (needle?.text.length ?? 1);
      if (needle) yield [index, needle];
    }
  }

  return {
    add(needle) {
      if (needles.has(needle.text)) return;
      needles.set(needle.text, needle);
      built = undefined;
    },
    replace(text) {
      let [result, from] = ['', 0];
      for (const [index, needle] of matches(text)) {
        result += text.slice(from, index) + needle.replacement;
        from = index + needle.text.length;
      }
      return result + text.slice(from);
    },
    safeLength(text) {
      let safe = text.length;
      for (const needle of needles.keys()) safe = Math.min(safe, partialStart(text, needle));
      for (const [index, needle] of matches(text)) if (index < safe && index + needle.text.length > safe) return index;
      return safe;
    },
  };
}

function build(needles: Needle[]) {
  const heads = new Set(needles.map(({ text }) => text.slice(0, HEAD).replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')));
  return {
    longestFirst: needles.sort((a, b) => b.text.length - a.text.length),
    heads: new RegExp([...heads].join('|'), 'g'),
  };
}

function isAt(text: string, index: number, needle: Needle): boolean {
  return (
    text.startsWith(needle.text, index) && !(needle.endsWord && /[\w-]/.test(text.charAt(index + needle.text.length)))
  );
}

/** Where the text ends in an unfinished `needle`, or its length if it does not. */
function partialStart(text: string, needle: string): number {
  const first = needle.charAt(0);
  let start = text.indexOf(first, Math.max(0, text.length - needle.length + 1));
  while (start !== -1 && !needle.startsWith(text.slice(start))) start = text.indexOf(first, start + 1);
  return start === -1 ? text.length : start;
}
