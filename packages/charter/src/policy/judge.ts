import { basename } from 'node:path';
import type { Decision } from '@writ/doctrine';
import { judgeByDefault } from './defaults.ts';
import type { Action, Policy, Verdict } from './model.ts';
import { type Match, matchRules } from './rules.ts';
import { stricter } from './strictness.ts';

const OUTCOMES = { allow: 'is allowed', ask: 'needs approval', deny: 'is denied' } as const;

/** Among the rules that match, `deny` beats `ask` beats `allow`. With none, the lists and defaults decide. */
export function judge(policy: Policy, action: Action): Verdict {
  const matches = matchRules(policy, action);
  // A doubt counts against an action that is about to happen, and for one whose values are still to come.
  const verdict = decide(policy, action, matches, action.partial ? 'for' : 'against');
  const atWorst = action.partial ? decide(policy, action, matches, 'against') : verdict;
  return atWorst.decision === verdict.decision ? verdict : { ...verdict, atWorst };
}

function decide(policy: Policy, action: Action, matches: readonly Match[], doubtCounts: 'for' | 'against'): Verdict {
  const by = (decision: Decision, counts: (match: Match) => boolean) => {
    const match = matches.find((each) => each.rule.decision === decision && counts(each));
    return match && verdictOf(match, action);
  };
  const certain = (match: Match) => match.doubt === undefined;
  const restricts = (match: Match) => certain(match) || doubtCounts === 'against';
  const permits = (match: Match) => !match.bySpelling && (certain(match) || doubtCounts === 'for');

  const ruled = by('deny', restricts) ?? by('ask', (match) => certain(match) && !match.bySpelling);
  if (ruled) return ruled;
  const fallback = by('allow', permits) ?? judgeByDefault(policy, action);
  const base = fallback.decision === 'deny' ? (by('ask', permits) ?? fallback) : fallback;
  // An `ask` that matches only by spelling or by doubt must not turn a denial into a question.
  return stricter(by('ask', restricts) ?? base, base);
}

function verdictOf({ rule, pattern, doubt }: Match, action: Action): Verdict {
  const { decision, origin, position } = rule;
  const subject = action.resource === undefined ? action.name : `${action.name} on ${action.resource}`;
  const file = origin === 'project' ? basename(position.file) : `pack ${origin}, ${basename(position.file)}`;
  const source = `the rule "${decision}: ${pattern}" (${file}:${position.line})`;
  const because = doubt === undefined ? '' : action.partial ? ', if its conditions hold' : `, since ${doubt}`;
  const reason = `${subject} ${OUTCOMES[decision]} by ${source}${because}${rule.reason ? `: ${rule.reason}` : ''}`;
  if (decision !== 'deny') return { decision, reason };
  return {
    decision,
    reason,
    hint: `No other rule overrides a deny. To allow it, change that rule in ${position.file}.`,
  };
}
