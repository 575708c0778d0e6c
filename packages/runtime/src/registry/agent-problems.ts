import type { Charter } from '@writ/charter';
import { didYouMean, type ErrorData, toErrorData } from '@writ/kernel';
import type { Parts } from '../model/parts.ts';
import { rosterOf } from './agents.ts';
import { modelFamilies } from './models.ts';

/**
 * What is wrong with a charter's `agents` and `models`. Only here are the adapters known.
 * Only for Writ's own packages.
 */
export function agentProblems({ agents }: Pick<Parts, 'agents'>, charter: Charter): ErrorData[] {
  const problems: ErrorData[] = [];
  try {
    rosterOf(charter, agents);
  } catch (error) {
    problems.push(toErrorData(error));
  }
  const families = modelFamilies(charter, agents);
  const names = families.map(({ name }) => name);
  const usual = charter.models.default;
  if (usual !== undefined && !names.includes(usual)) {
    const hint = didYouMean(usual, names) ?? `The families are ${names.join(', ')}.`;
    problems.push({ code: 'invalid', message: `models.default names no family: "${usual}"`, hint });
  }
  const used = [...agents.flatMap(({ family }) => family?.name ?? []), ...Object.keys(charter.agents)];
  for (const { name, match } of families) {
    if (used.includes(name) || match.length > 0 || name === usual) continue;
    const hint = didYouMean(name, used) ?? 'Name it after an agent or a known family, or give it "match".';
    problems.push({ code: 'invalid', message: `nothing uses the family "${name}" under models.families`, hint });
  }
  return problems;
}
