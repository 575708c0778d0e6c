import { stemmer } from 'stemmer';
import { FILLER, NOUNS, SAME, VERBS } from './vocabulary.ts';

const fillers = new Set(FILLER.split(/\s+/));
const firstName = new Map(SAME.flatMap(([first = '', ...others]) => others.map((other) => [other, first])));
const otherNames = new RegExp(`\\b(${[...firstName.keys()].sort((a, b) => b.length - a.length).join('|')})\\b`, 'g');

/** The stems of the words that matter in a text. */
export function termsOf(text: string): string[] {
  return text
    .toLowerCase()
    .replace(/['’]s\b/g, '')
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .replace(otherNames, (name) => firstName.get(name) ?? name)
    .split(' ')
    .filter((word) => word && !fillers.has(word))
    .map((word) => stemmer(word));
}

const stemmed = (table: typeof VERBS) =>
  Object.entries(table).map(([asked, ours]) => ({ asked: termsOf(asked), ours: termsOf(ours) }));
const [verbs, nouns] = [stemmed(VERBS), stemmed(NOUNS)];

/** Each term of a question, with the others that may mean the same. Only its first verb is one: "list open issues". */
export function meaningsOf(question: string): { term: string; related: string[] }[] {
  const terms = [...new Set(termsOf(question))];
  const verb = terms.find((term) => verbs.some(({ asked }) => asked.includes(term)));
  return terms.map((term) => {
    const rows = (term === verb ? [...verbs, ...nouns] : nouns).filter(({ asked }) => asked.includes(term));
    return { term, related: rows.flatMap(({ ours }) => ours) };
  });
}

/** Whether a question asks to see several things, as "show open issues" does. */
export function wantsList(question: string): boolean {
  const verb = termsOf(question).find((term) => verbs.some(({ asked }) => asked.includes(term)));
  const isReading = verbs.some(({ asked, ours }) => asked.includes(verb ?? 'list') && ours.includes('list'));
  const isPlural = (word: string) => /[^su]s$/.test(word) && !fillers.has(word);
  return isReading && question.toLowerCase().split(/\W+/).some(isPlural);
}
