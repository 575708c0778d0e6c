import { stringify } from 'yaml';
import type { Converted } from './convert/steps.ts';
import type { Original, Path } from './original/read.ts';

/** The capability's text, and for each of its lines the part of the original that it came from. */
export function print(original: Original, { steps, outputs }: Converted) {
  const comments = (step: number) => original.comments.flatMap((each) => (each.step === step ? each.text : []));
  const notes = (['capability_version', 'engrt_version'] as const).flatMap((key) =>
    original[key] === undefined ? [] : ` ${key}: ${original[key]}`,
  );
  const inputs = Object.entries(original.inputs ?? {});
  const parts: { text: string; from: Path }[] = [
    { text: `${original.before}\`\`\`writ\n${commented([...notes, ...comments(-1)])}`, from: [] },
    { text: inputs.length > 0 ? 'inputs:\n' : '', from: ['inputs'] },
    ...inputs.map(([name, { description, required } = {}]) => ({
      text: indent(yaml({ [name]: { description, default: required ? undefined : '' } })),
      from: ['inputs', name],
    })),
    { text: 'steps:\n', from: ['workflow'] },
    ...steps.map((step, index) => ({
      text: indent(commented([...comments(index), ...typeNotes(original, index)]) + yaml([step])),
      from: ['workflow', index],
    })),
    { text: `${Object.keys(outputs).length > 0 ? yaml({ outputs }) : ''}\`\`\`\n${original.after}`, from: [] },
  ];
  const origins = parts.flatMap(({ text, from }) =>
    text
      .split('\n')
      .slice(1)
      .map(() => from),
  );
  return { text: parts.map(({ text }) => text).join(''), originOf: (line: number) => origins[line - 1] ?? [] };
}

function typeNotes({ workflow }: Original, index: number): string[] {
  return Object.entries(workflow[index]?.outputs ?? {}).flatMap(([name, { type }]) =>
    type ? ` ${name}: ${type}` : [],
  );
}

const yaml = (value: unknown) => stringify(value, { lineWidth: 0, aliasDuplicateObjects: false });
const indent = (text: string) => text.replace(/(^|\n)(?=[^\n])/g, '$1  ');
const commented = (texts: readonly string[]) =>
  texts.flatMap((text) => text.split('\n').map((line) => `# ${line.trim()}\n`)).join('');
