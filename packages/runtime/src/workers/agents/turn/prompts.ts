import { dirname } from 'node:path';
import type { Charter } from '@writ/charter';
import type { FileChange } from '@writ/engine-api';
import { didYouMean, type JsonObject, WritError } from '@writ/kernel';

interface Brief {
  readonly prompt: string;
  readonly persona?: string;
  readonly skills?: readonly string[];
}

/** The persona, the skills, and then the task. With neither, it is the task as it was written. */
export function firstPrompt(charter: Charter, { prompt, persona, skills = [] }: Brief): string {
  const guidance = [
    ...(persona === undefined ? [] : [findGuidance(charter, 'personas', persona).text.trim()]),
    ...skills.map((name) => {
      const { text, file } = findGuidance(charter, 'skills', name);
      return `# Skill: ${name}\n\nIts files are in ${dirname(file)}.\n\n${text.trim()}`;
    }),
  ];
  return guidance.length === 0 ? prompt : [...guidance, `# Task\n\n${prompt}`].join('\n\n');
}

export function findGuidance(charter: Charter, kind: 'personas' | 'skills', name: string) {
  const found = Object.hasOwn(charter[kind], name) ? charter[kind][name] : undefined;
  if (found) return found;
  const broken = charter.broken?.find((item) => item.kind === kind && item.name === name);
  if (broken) throw WritError.from(broken.error);
  const file = kind === 'personas' ? `personas/${name}.md` : `skills/${name}/SKILL.md`;
  const hint = didYouMean(name, Object.keys(charter[kind])) ?? `Add ${file} to the project or to a pack.`;
  throw new WritError('invalid', `there is no ${kind.slice(0, -1)} "${name}"`, { hint });
}

export function withSchema(prompt: string, schema: JsonObject | undefined): string {
  return schema
    ? `${prompt}\n\nEnd with your answer as JSON that fits this JSON Schema:\n${JSON.stringify(schema)}`
    : prompt;
}

export function repairPrompt(problems: readonly string[]): string {
  return `Your answer does not fit the schema:\n${problems.map((problem) => `- ${problem}`).join('\n')}\nAnswer again.`;
}

export function gatePrompt(failed: readonly { readonly message: string; readonly log: string }[]): string {
  const reports = failed.map(({ message, log }) => `${message}\n${log}`.trim());
  return ['Your work did not pass its checks.', ...reports, 'Mend the cause, and leave the checks as they are.'].join(
    '\n\n',
  );
}

export function approvalPrompt(results: readonly string[], hasAsked: boolean): string {
  const what = hasAsked ? 'what you were waiting for' : 'the calls that were waiting for approval';
  return [`A person has answered ${what}.`, ...results, 'Finish the task.'].join('\n\n');
}

export function conflictPrompt(files: readonly string[], isAgain: boolean): string {
  const state = isAgain
    ? 'These files still hold conflict markers:'
    : 'Other work has landed since this branch began, and is being merged into it. Git has left conflicts in:';
  return [
    `${state}\n${listing(files) || '- the place of a renamed folder'}`,
    'Paths are from the top of the repository. In each conflict the first side is this branch (HEAD), and the second is the landed work (MERGE_HEAD). "git log --merge --patch" shows why each side changed.',
    'Edit the files so that both sides keep their intent, and remove every marker. A binary file, or one that a side deleted, has no marker: keep, replace or delete it. Do not commit or abort the merge.',
  ].join('\n\n');
}

export function basePrompt(base: string, tree: string, changes: readonly FileChange[]): string {
  const files = listing(changes.map(({ path, status }) => `${path} (${status})`));
  return `The work here began from ${base}. "git diff ${base} ${tree}" shows all of it, in these files:\n${files}`;
}

export function handOverPrompt(parts: Record<'task' | 'summary' | 'diff' | 'prompt', string>): string {
  const sections = {
    'What an earlier agent was asked': parts.task,
    'What it said last': parts.summary,
    'Its work, which is in your files': parts.diff,
    'Your task': parts.prompt,
  };
  return Object.entries(sections)
    .flatMap(([title, text]) => (text.trim() ? `# ${title}\n\n${text.trim()}` : []))
    .join('\n\n');
}

const MOST_LISTED = 100;

function listing(items: readonly string[]): string {
  const more = items.length > MOST_LISTED ? [`and ${items.length - MOST_LISTED} more`] : [];
  return [...items.slice(0, MOST_LISTED), ...more].map((item) => `- ${item}`).join('\n');
}

export const QUESTIONS = 'If the task needs a decision that only a person can make, use the tool ask_person.';

export const INTERRUPTED = 'An earlier try at this was cut short. The files may hold some of its work.';
export const NO_COMMITS = 'Leave your changes in the working tree. The git directory is read-only here.';
