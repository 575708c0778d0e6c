import type { Selector } from '@writ/doctrine';
import type { Work } from '@writ/engine-api';
import type { Json } from '@writ/kernel';
import type { Step } from '../drive/run.ts';
import { targetOf } from '../placement/target.ts';
import { withoutOtherLanes } from '../placement/work.ts';
import { judgeGates } from './judge.ts';
import { refuseBlocked } from './verdict.ts';

/** The worker of a `gate` step. Its output is the verdict, whatever that is. */
export async function gate({ gates }: Extract<Work, { type: 'gate' }>, step: Step): Promise<Json> {
  const target = targetOf(step, gates[0].executionTarget as Selector | undefined);
  const verdicts = await withoutOtherLanes(step, target, () => judgeGates(step, gates));
  const output = { ...verdicts[0] };
  refuseBlocked(verdicts, output, gates);
  return output;
}
