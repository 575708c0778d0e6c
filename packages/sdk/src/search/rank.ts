import MiniSearch from 'minisearch';
import { meaningsOf, termsOf, wantsList } from './words.ts';

export interface Candidate {
  readonly name: string;
  readonly summary: string;
  /** How likely it is to be wanted, before anything is asked. At most 1. */
  readonly weight: number;
}

const NAME_BOOST = 1.5;
const RELATED_WEIGHT = 0.7;
const LIST_BOOST = 1.3;
const NEAR_WEIGHT = 0.5;
/** What scores less than this share of the best is no answer. */
const CUT_OFF = 0.3;
const MOST_TERMS = 32;

/** The candidates that answer a question, best first. `isPartial` says that even the best misses half of its words. */
export function rank<Each extends Candidate>(candidates: readonly Each[], question: string) {
  const index = new MiniSearch({
    fields: ['name', 'summary'],
    tokenize: (text) => [...new Set(termsOf(text))],
    searchOptions: { tokenize: (term) => [term], boost: { name: NAME_BOOST } },
  });
  index.addAll(candidates.map(({ name, summary }, id) => ({ id, name, summary })));

  const terms = meaningsOf(question).slice(0, MOST_TERMS);
  const byTerm = terms.map(({ term, related }) => scoresOf(index, term, related));
  const listBoost = wantsList(question) ? LIST_BOOST : 1;
  const scored = candidates.flatMap((candidate, id) => {
    const scores = byTerm.flatMap((each) => each.get(id) ?? []);
    const share = scores.length / terms.length;
    const weight = candidate.weight * (/ list\b/.test(candidate.name) ? listBoost : 1);
    const score = scores.reduce((sum, each) => sum + each, 0) * share * weight;
    return score > 0 ? [{ candidate, score, share }] : [];
  });
  scored.sort((a, b) => b.score - a.score);
  const [best = { score: 0, share: 0 }] = scored;
  const found = scored.filter(({ score }) => score >= best.score * CUT_OFF).map(({ candidate }) => candidate);
  return { found, isPartial: best.share <= 0.5 };
}

/** Each candidate's best score for a term or a related one. A term that nothing holds may be unfinished or misspelled. */
function scoresOf(index: MiniSearch, term: string, related: readonly string[]): Map<number, number> {
  const best = new Map<number, number>();
  const look = (word: string, weight: number, options = {}) => {
    for (const { id, score } of index.search(word, options))
      best.set(id, Math.max(best.get(id) ?? 0, Math.sqrt(score) * weight));
  };
  look(term, 1);
  for (const other of related) look(other, RELATED_WEIGHT);
  if (best.size === 0) look(term, NEAR_WEIGHT, { prefix: true, fuzzy: term.length > 3 && 0.3, maxFuzzy: 2 });
  return best;
}
