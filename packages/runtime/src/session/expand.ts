import type { PlanItem } from '@writ/engine-api';
import { canonicalJson, hasCode, type Json, WritError } from '@writ/kernel';
import type { Compiler } from '../compile/context.ts';
import type { Mention } from '../compile/needs.ts';
import { compileProposed } from '../compile/proposed.ts';
import type { Run } from '../model/context.ts';
import { visibleIds } from '../model/state/locate.ts';
import { evaluated, type Scope } from '../model/state/scope.ts';
import { type CompoundNode, lineage } from '../model/state/state.ts';
import { RULES } from '../workers/table.ts';

/** How deep proposed steps may go on proposing further steps. */
const PROPOSAL_DEPTH = 4;

/** The children that a strategy's proposed steps become. Throws if they are invalid, or would reach a secret. */
export async function expand(run: Run, node: CompoundNode, steps: Json, load: Compiler['load']): Promise<PlanItem[]> {
  const { state, parts, charter, credentials } = run;
  const above = lineage(node)
    .map(({ item }) => item)
    .toArray();
  if (above.filter(({ actor }) => actor).length >= PROPOSAL_DEPTH) {
    throw new WritError('limit_reached', `proposed steps propose others more than ${PROPOSAL_DEPTH} deep`);
  }
  const holdsSecret = (value: Json) => canonicalJson(credentials.secrets.mask(value)) !== canonicalJson(value);
  if (holdsSecret(steps)) throw new WritError('denied', 'the proposed steps hold a secret');

  const { children, mentions } = await compileProposed(RULES, { ...parts, charter, load }, state.plan, {
    steps,
    parent: { ...node.item, children: node.children.definitions, lane: above.find(({ lane }) => lane)?.lane },
    within: calledAbove(node),
    visible: visibleIds(node),
  });
  const leak = mentions.find(
    (mention) => mention.key !== 'needs' && holdsSecret(valueBehind(mention, { state, node })),
  );
  if (!leak) return children;
  const message = `a proposed step reads ${leak.path.slice(0, 2).join('.')}, which holds a secret`;
  throw new WritError('denied', message, { position: leak.position });
}

function calledAbove(node: CompoundNode): string | undefined {
  return lineage(node).find(({ index, parent }) => index >= 0 && parent?.item.call)?.parent?.item.call?.capability;
}

/** All of the input, variable or step that a name is part of. */
function valueBehind({ path: [name = '', member] }: Mention, scope: Scope): Json {
  try {
    return evaluated(member === undefined ? name : `${name}[?${JSON.stringify(member)}].orValue(null)`, scope);
  } catch (error) {
    if (hasCode(error, 'known_later')) return null;
    throw error;
  }
}
