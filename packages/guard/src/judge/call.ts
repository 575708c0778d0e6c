import { resolve } from 'node:path';
import { toErrorData } from '@writ/kernel';
import { realPath } from '@writ/kernel/internal';
import type { Call } from '../model/call.ts';
import { wordsForWrit } from '../model/own-command.ts';
import { findWork } from '../saved/find.ts';
import type { Work } from '../saved/work.ts';
import type { Context } from './context.ts';
import { EDITS_CHARTER, type Judged, judgeChange, resourceOf } from './files.ts';
import { type Decision, decideByName, type Finding, ORDINARY, strictestOf } from './finding.ts';
import { judgeLine } from './line.ts';
import { type Places, placesOf } from './places.ts';

export interface Judgement {
  readonly decision: Decision;
  readonly findings: readonly Finding[];
  /** What must be saved before it runs. */
  readonly work: readonly Work[];
}

/** It changes nothing. */
export async function judgeCall(context: Context, call: Call, directory: string): Promise<Judgement> {
  const places = placesOf(context);
  const judged =
    'line' in call
      ? await judgeLine(context, places, call.line, directory)
      : judgeFiles(context, places, call, directory);
  const findings = judged.map(({ finding }) => whileBroken(context, finding));
  if (decisionOf(findings) === 'deny') return { decision: 'deny', findings, work: [] };

  const losing = judged.filter(({ losses }) => losses.length > 0);
  try {
    const work = await findWork(
      context.git,
      losing.flatMap(({ losses }) => losses),
    );
    const saves = (finding: Finding) => work.length > 0 && losing.some((each) => each.finding === finding);
    const marked = findings.map((finding) => (saves(finding) ? asSaved(finding) : finding));
    return { decision: decisionOf(findings), findings: marked, work };
  } catch (error) {
    const because = `may discard work that Writ cannot save: ${toErrorData(error).message}`;
    const { action = 'files delete', resource } = losing[0]?.finding ?? {};
    const all = [
      ...findings,
      decideByName(context, { action, effect: 'destroy', resource }, { decision: 'ask', because, fixed: true }),
    ];
    return { decision: decisionOf(all), findings: all, work: [] };
  }
}

const decisionOf = (findings: readonly Finding[]) =>
  strictestOf<{ decision: Decision }>(ORDINARY, ...findings).decision;

function asSaved(finding: Finding): Finding {
  return {
    ...finding,
    recorded: true,
    reason: finding.reason.replace(ORDINARY.because, 'discards work, which is saved first'),
  };
}

function judgeFiles(
  context: Context,
  places: Places,
  { files }: Extract<Call, { files: unknown }>,
  directory: string,
): Judged[] {
  return files.map(({ path: written, access }) => {
    const path = resolve(directory, written);
    if (access !== 'read') return judgeChange(context, places, { path, change: access, recursive: false });
    const subject = { action: 'files read', effect: 'read', resource: resourceOf(context, realPath(path)) } as const;
    return { finding: decideByName(context, subject, ORDINARY), losses: [] };
  });
}

/** Any rule could be in a policy that cannot be read. So only reads pass, and what it takes to mend the policy. */
function whileBroken(context: Context, finding: Finding): Finding {
  const { effect, decision, reason, found } = finding;
  if (!context.broken || effect === 'read' || decision === 'deny' || reason.endsWith(EDITS_CHARTER.because))
    return finding;
  if (found && wordsForWrit(found.command, context)?.join(' ').startsWith('config validate')) return finding;
  return {
    ...finding,
    decision: 'deny',
    reason: `the policy cannot be read, so only reads pass (${context.broken})`,
    instead: 'To see what is wrong, run: writ config validate',
  };
}
