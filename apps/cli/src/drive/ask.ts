import type { WaitView } from '@writ/sdk';
import type { Session } from '../frame/command.ts';
import { renderWait } from '../render/wait.ts';
import { choose } from '../terminal/prompt.ts';

const ANSWERS = { yes: 'approve', no: 'reject', later: undefined } as const;

/** Shows what a step would do and asks about it. No answer leaves the run waiting. */
export async function askApproval(
  session: Session,
  wait: WaitView,
  of: number,
): Promise<'approve' | 'reject' | undefined> {
  session.err.print(`\n${renderWait(wait)}\n`);
  const question = of > 1 ? `Approve this (${of - 1} more waiting)?` : 'Approve?';
  return ANSWERS[(await choose(question, ['yes', 'no', 'later'], session.interruption())) ?? 'later'];
}

export async function confirm(session: Session, text: string, question: string): Promise<boolean> {
  session.err.print(text);
  return (await choose(question, ['yes', 'no'], session.interruption())) === 'yes';
}
