import { lowerBound, type Outcome, tally } from './outcomes.ts';

/** Fewer outcomes than this say too little about an agent. */
const ENOUGH = 10;

export type AgentChoice = {
  readonly agent: string;
  readonly reason: 'named' | 'session' | 'fallback' | 'best_record' | 'insufficient_signal';
  /** The reason as a person would give it. */
  readonly detail?: string;
};

/** The eligible agent with the best record at this capability. Ties go to the earlier one. */
export function chooseByRecord(eligible: readonly [string, ...string[]], outcomes: readonly Outcome[]): AgentChoice {
  const [best] = eligible
    .map((agent) => ({ agent, ...tally(outcomes.filter((outcome) => outcome.agent === agent)) }))
    .filter(({ judged }) => judged >= ENOUGH)
    .sort((a, b) => lowerBound(b) - lowerBound(a));
  if (!best) {
    const detail = `no eligible agent has ${ENOUGH} gate-judged outcomes at this capability, so the first is taken`;
    return { agent: eligible[0], reason: 'insufficient_signal', detail };
  }
  const bound = Math.floor(lowerBound(best) * 100);
  const detail = `it passed ${best.passed} of ${best.judged} gate-judged attempts, so its rate is at least ${bound}%`;
  return { agent: best.agent, reason: 'best_record', detail };
}
