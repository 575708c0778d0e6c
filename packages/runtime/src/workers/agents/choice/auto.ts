import type { StepNotes } from '../../../model/stored/notes.ts';
import { lowerBound, type Outcome, type Tally, tally, upperBound } from './outcomes.ts';

export type AgentChoice = Readonly<StepNotes['agent']>;

/** Fewer outcomes than this say too little about an agent. */
const ENOUGH = 10;
/** Another agent is worth a try only if its pass rate could be this much above the leader's. */
const WORTHWHILE = 0.08;
/** A record is poor if even its upper bound is below this. */
const POOR = 0.5;

type Standing = Tally & { readonly agent: string; readonly where: string };

/**
 * Chooses among the eligible agents by the project's outcomes. The leader has the best rate that can be relied on, and
 * gives way to an agent that may yet prove clearly better. Ties go to the earlier agent, so equal records give equal choices.
 */
export function chooseByRecord(
  eligible: readonly [string, ...string[]],
  outcomes: readonly Outcome[],
  capability: string,
): AgentChoice {
  const standings = eligible.map((agent) => standingOf(agent, outcomes, capability));
  const hopeful = standings.reduce((best, each) => (upperBound(each) > upperBound(best) ? each : best));
  const [leader] = standings.filter(({ judged }) => judged >= ENOUGH).sort((a, b) => lowerBound(b) - lowerBound(a));
  if (!leader) {
    const taken = hopeful === standings[0] ? 'the first' : 'the one that has failed least';
    const detail = `no eligible agent has ${ENOUGH} gate-judged outcomes, so ${taken} is taken`;
    return { agent: hopeful.agent, reason: 'insufficient_signal', detail };
  }
  if (upperBound(hopeful) > Math.max(upperBound(leader), leader.passed / leader.judged + WORTHWHILE)) {
    const detail = `${leader.agent} ${recordOf(leader)}, and ${hopeful.agent} may do better: it ${recordOf(hopeful)}`;
    return { agent: hopeful.agent, reason: 'exploring', detail };
  }
  if (upperBound(leader) < POOR) {
    const detail = `it ${recordOf(leader)}, and no other eligible agent promises more`;
    return { agent: leader.agent, reason: 'poor_record', detail };
  }
  const detail = `it ${recordOf(leader)}, so its rate is at least ${Math.floor(lowerBound(leader) * 100)}%`;
  return { agent: leader.agent, reason: 'best_record', detail };
}

/** An agent's record at the capability or, while that is too short, in the whole project. */
function standingOf(agent: string, outcomes: readonly Outcome[], capability: string): Standing {
  const all = outcomes.filter((outcome) => outcome.agent === agent);
  const here = all.filter((outcome) => outcome.capability === capability);
  return here.length >= ENOUGH || here.length === all.length
    ? { agent, where: 'at this capability', ...tally(here) }
    : { agent, where: 'in this project', ...tally(all) };
}

function recordOf({ passed, judged, where }: Standing): string {
  return judged === 0 ? 'has no record yet' : `passed ${passed} of ${judged} gate-judged attempts ${where}`;
}
