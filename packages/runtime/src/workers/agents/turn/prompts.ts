import { dirname } from 'node:path';
import type { Charter } from '@writ/charter';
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

export function approvalPrompt(results: readonly string[]): string {
  return ['A person has answered the calls that were waiting for approval.', ...results, 'Finish the task.'].join(
    '\n\n',
  );
}

export const INTERRUPTED = 'An earlier try at this was cut short. The files may hold some of its work.';
export const NO_COMMITS = 'Leave your changes in the working tree. The git directory is read-only here.';
