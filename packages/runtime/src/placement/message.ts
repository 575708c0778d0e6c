import type { FileChange, Template } from '@writ/engine-api';
import { quoteValue, WritError } from '@writ/kernel';
import { type RunContext, renderFor, type Step } from '../model/context.ts';
import type { WorkLine } from '../model/stored/notes.ts';

/** In characters, as git's own tools expect of a subject. */
const LINE_LENGTH = 72;
const MOST_FILES = 3;

/** The message that a step states, filled in. */
export function givenMessage(step: Step, template: Template): string {
  const value = renderFor(step, template);
  const text = typeof value === 'string' || typeof value === 'number' ? String(value).trim() : '';
  if (text) return step.run.credentials.secrets.mask(text);
  throw new WritError('expression', `"message" must be text, and ${template} is ${quoteValue(value)}`);
}

/** The message for work that no step has named: an agent's task or the one command, and otherwise the files. */
export function defaultMessage(run: RunContext, work: readonly WorkLine[], changes: readonly FileChange[]): string {
  const only = work.length === 1 && work[0]?.kind === 'command' ? work[0] : undefined;
  const lead = work.find(({ kind }) => kind === 'prompt') ?? only;
  const subject = lead?.text ?? oneLine(run, describeChanges(changes));
  const steps = work.length > 1 ? work.map(({ text }) => `- ${text}`).join('\n') : '';
  const trailers = `Writ-Capability: ${run.state.start.capability}\nWrit-Run: ${run.id}`;
  return [subject, steps, trailers].filter(Boolean).join('\n\n');
}

function describeChanges(changes: readonly FileChange[]): string {
  const all = (status: FileChange['status']) => changes.every((change) => change.status === status);
  const verb = all('added') ? 'Add' : all('deleted') ? 'Remove' : 'Update';
  const listing = (count: number) => {
    const more = changes.length > count ? [`${changes.length - count} more`] : [];
    const names = [...changes.slice(0, count).map(({ path }) => path), ...more];
    return `${verb} ${new Intl.ListFormat('en-GB').format(names)}`;
  };
  const longestFirst = Array.from({ length: MOST_FILES }, (_, fewer) => listing(MOST_FILES - fewer));
  return longestFirst.find((text) => text.length <= LINE_LENGTH) ?? listing(1);
}

/** Secrets are masked first, since half of one would no longer be recognized. */
export function oneLine(run: RunContext, text: string): string {
  const [first = ''] = run.credentials.secrets.mask(text).trim().split('\n', 1);
  const line = first.replace(/[\s\p{Cc}]+/gu, ' ').trim();
  if (line.length <= LINE_LENGTH) return line;
  return `${line
    .slice(0, LINE_LENGTH)
    .replace(/ \S*$|.$/, '')
    .toWellFormed()}…`;
}
