import type { Actor, OperationWork } from '@writ/engine-api';
import type { Classifier } from '../model/action.ts';
import { itemsOf, type Plan } from '../model/plan.ts';
import { operationOf } from '../registry/operations.ts';
import { checkParams } from '../registry/params.ts';
import { completeAhead, paramsFrom, requestAhead } from './ahead.ts';
import { classify, type Judgement } from './classify.ts';
import { knownOf } from './unknown.ts';

/** The verdict that the one operation of a plan would get now. Throws `invalid` for parameters that it does not take. */
export async function judgeOperation(classifier: Classifier, plan: Plan, actor: Actor): Promise<Judgement> {
  const { work } = operationsOf(plan)[0] as { work: OperationWork };
  const found = await operationOf({ parts: classifier }, work);
  const params = checkParams(found, knownOf(paramsFrom(work, {})));
  const asked = { ...found, params, actor, directory: classifier.lines.root };
  return classify(classifier, await completeAhead(classifier, asked));
}

/** The steps whose effect, or whose verdict for a person, changes once all that is found in a line counts. */
export async function changedByEdition(classifier: Classifier, plan: Plan) {
  const adopted: Classifier = { ...classifier, lines: { ...classifier.lines, counts: 'always' } };
  const changed = [];
  for (const { work, position } of operationsOf(plan)) {
    const found = await operationOf({ parts: classifier }, work);
    if (!found.operation.commandLine) continue;
    const request = requestAhead(found, paramsFrom(work, {}), 'person', classifier.lines.root);
    const [before, after] = await Promise.all([classify(classifier, request), classify(adopted, request)]);
    if (before.effect !== after.effect || before.decision !== after.decision) changed.push({ position, before, after });
  }
  return changed;
}

function operationsOf(plan: Plan) {
  return [...itemsOf(plan)].flatMap((item) =>
    item.kind === 'primitive' && item.work.type === 'operation' ? { work: item.work, position: item.position } : [],
  );
}
