import { randomUUID } from 'node:crypto';
import { appendFile } from 'node:fs/promises';
import { isAbsolute, relative, resolve } from 'node:path';
import type { ErrorData, PlanView, RunView } from '@writ/sdk';
import type { Reply, Session } from '../frame/command.ts';
import { planInMarkdown } from '../markdown/plan.ts';
import { runInMarkdown } from '../markdown/run.ts';
import { renderWarning } from '../render/error.ts';
import { pageOf } from '../render/marks.ts';
import { lines } from '../terminal/layout.ts';
import { printable } from '../terminal/style.ts';
import { annotation } from '../terminal/workflow.ts';
import { planIn, runIn } from './replies.ts';

/** GitHub shows no more of one level for a step. */
const MOST_ANNOTATIONS = 10;

/** Tells GitHub Actions what came of a command. Nothing here changes its exit status. */
export async function reportToJob({ envelope, server }: Reply, { err }: Session): Promise<void> {
  const [run, plan] = [runIn(envelope), planIn(envelope)];
  for (const line of annotationsOf(envelope.error, run, plan, server)) err.command(line);
  const outputs = run ? outputsOf(run, server) : plan?.digest ? { digest: plan.digest } : {};
  const summary = run ? runInMarkdown(run, server) : plan && planInMarkdown(plan);
  const files = {
    GITHUB_STEP_SUMMARY: summary && `${summary}\n\n`,
    GITHUB_OUTPUT: Object.entries(outputs).map(outputEntry).join(''),
  };
  for (const [variable, text] of Object.entries(files)) {
    const file = process.env[variable];
    if (!file || !text) continue;
    await appendFile(file, text).catch(({ message }) =>
      err.print(renderWarning({ code: 'warning', message: `could not write to ${variable}: ${message}` })),
    );
  }
}

function outputsOf({ id, status, outputs }: RunView, server: string | undefined) {
  return { run: id, status, url: server ? pageOf(server, id) : '', outputs: JSON.stringify(outputs) };
}

/** No value can end its own entry, since none can know the delimiter. */
function outputEntry([name, value]: [string, string]): string {
  const delimiter = `writ-${randomUUID()}`;
  return `${name}<<${delimiter}\n${value}\n${delimiter}\n`;
}

function annotationsOf(error: ErrorData | null, run: RunView | undefined, plan: PlanView | undefined, server?: string) {
  const errors = !error || error.code === 'waiting' ? [] : error.failures?.length ? error.failures : [error];
  const note =
    (level: 'error' | 'warning') =>
    ({ message, hint, step, position }: ErrorData) =>
      annotation(level, printable(lines(message, hint), false), {
        title: printable(step ? `Writ: step ${step}` : 'Writ', false),
        ...(position && placeOf(position, Boolean(server))),
      });
  const where =
    run && server ? pageOf(server, run.id) : "It is lost with this job's machine. To keep it, use --server.";
  const waits = run?.status === 'waiting' ? run.waiting : [];
  return [
    errors.map(note('error')),
    (plan?.warnings ?? []).map(note('warning')),
    waits.map(({ message }) =>
      annotation(server ? 'notice' : 'warning', printable(lines(message, where), false), {
        title: 'Writ: the run waits',
      }),
    ),
  ].flatMap((all) => all.slice(0, MOST_ANNOTATIONS));
}

/** GitHub wants a path from the top of the repository, which is how a server names a commit's files. */
function placeOf({ file, line, column }: NonNullable<ErrorData['position']>, isRemote: boolean) {
  const path = isRemote ? file : relative(process.env.GITHUB_WORKSPACE ?? '.', resolve(file));
  return isAbsolute(path) || path.startsWith('..') ? {} : { file: path, line, col: column };
}
