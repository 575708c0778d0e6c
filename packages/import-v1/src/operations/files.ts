import type { Json } from '@writ/kernel';
import { literalOf, type Text, template, toExpression, toTemplate } from '../text/text.ts';
import { cannot, isScalar, json, readFlags } from '../text/words.ts';
import { operation, parameters, type Rule, renamed } from './action.ts';

export const FILES: Readonly<Record<string, Rule>> = {
  read: plain('read', ['path'], { '': 'content', '/content': 'content', '/path': 'path' }),
  list: plain('list', ['path'], {}),
  delete: plain('delete', ['path']),
  write: plain('write', ['path', 'content']),
  append: plain('append', ['path', 'content']),
  'yaml set': edit('yaml set', '**/*.{yaml,yml}', { path: 'key', value: 'value' }),
  'yaml replace': edit('yaml replace', '**/*.{yaml,yml}', { from: 'from', to: 'to' }),
  'terraform set-attribute': edit('terraform set-attribute', '**/*.tf', {
    block: 'block',
    label: 'labels',
    attribute: 'attribute',
    value: 'value',
  }),
  'terraform update-provider': edit('terraform update-provider', '**/*.tf', {
    source: 'source',
    version: 'version',
    'terraform-version': 'terraformVersion',
  }),
  'codeowners add-owner': edit('codeowners add-owner', '**/CODEOWNERS', { pattern: 'pattern', owner: 'owner' }),
};

function plain(name: string, positionals: string[], fields: Record<string, string> = { '/path': 'path' }): Rule {
  return (words) => ({ ...operation('files', name, parameters(words, positionals)), ...renamed(fields) });
}

/** `own` gives the parameter that each of the edit's flags fills, and `usual` its files if none are chosen. */
function edit(name: string, usual: string, own: Readonly<Record<string, string>>): Rule {
  const parameterOf = new Map(Object.entries({ dir: 'path', ...own, 'expected-per-file': 'matches' }));
  return (words, warn) => {
    const params: Record<string, Json> = { path: '.' };
    const include: string[] = [];
    const flags = readFlags(words);
    for (const [flag, values] of flags) {
      const [value = [], second] = values;
      const parameter = parameterOf.get(flag);
      if (flag === 'filename' || flag === 'include') include.push(...values.map(atAnyDepth));
      else if (!parameter) throw cannot(`the flag --${flag} of ${name} cannot be converted`);
      else if (parameter === 'labels') params.labels = values.map(toTemplate);
      else if (second) throw cannot(`--${flag} is given twice`);
      else if (name === 'terraform set-attribute' && flag === 'value')
        Object.assign(params, terraformValue(value, warn));
      else if (flag === 'expected-per-file' && flags.has('terraform-version')) params.matches = providerCount(value);
      else params[parameter] = toTemplate(value);
    }
    if (include.length === 0) warn(`no --filename or --include is given, so this edits ${usual}`);
    if (name === 'yaml set' && typeof params.value === 'string' && isScalar(params.value)) {
      warn(`the value ${params.value} is written as text: take off its quotes for a number or a boolean`);
    }
    const action = operation('files', name, { ...params, include: include.length > 0 ? include : [usual] });
    return { ...action, ...renamed({}) };
  };
}

/** The original writes `--value` as Terraform source, so its authors put quotes around text. */
function terraformValue(value: Text, warn: (message: string) => void): Record<string, Json> {
  const outline = value.map((piece) => (typeof piece === 'string' ? piece : ' ')).join('');
  // As a value, text that is spliced in stays within the quotes.
  if (/^"(?:[^"\\]|\\.)*"$/.test(outline) && !/[$%]\{/.test(outline)) return { value: json(value) };
  if (isScalar(outline) || /^(["[{(]|null$|(var|local|module|data|each)\.|\w+\()/.test(outline)) {
    return { expression: toTemplate(value) };
  }
  warn(
    `the value ${toTemplate(value)} has no quotes, and is written as text: for Terraform source, rename "value" to "expression"`,
  );
  return { value: toTemplate(value) };
}

/** The original counts `required_version` as one more match, and Writ counts only providers. */
function providerCount(expected: Text): Json {
  const literal = literalOf(expected);
  if (literal === undefined) return template(`int(${toExpression(expected)}) - 1`);
  if (/^\d+$/.test(literal) && Number(literal) !== 1) return Math.max(0, Number(literal) - 1);
  throw cannot(
    `with --terraform-version, --expected-per-file counts that and each provider, so it cannot be ${literal}`,
  );
}

function atAnyDepth(pattern: Text): string {
  const hasFolder = pattern.some((piece) => literalOf([piece])?.includes('/'));
  return toTemplate(hasFolder ? pattern : ['**/', ...pattern]);
}
