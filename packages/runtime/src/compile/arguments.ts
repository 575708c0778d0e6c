import { isTemplated, type Named, render } from '@writ/doctrine';
import type { Template } from '@writ/engine-api';
import { type ErrorData, nearest, type Position } from '@writ/kernel';
import { type Found, nameOf } from '../registry/operations.ts';
import {
  fieldOf,
  fieldsOf,
  isRequired,
  missingParameter,
  problemWith,
  typeOf,
  unknownParameter,
  wantsText,
} from '../registry/params.ts';

export interface Arguments {
  /** The words after the operation's own. */
  readonly words: readonly { readonly text: string; readonly position?: Position; readonly quoted?: boolean }[];
  readonly named: Readonly<Record<string, Omit<Named[string], 'position'> & { readonly position?: Position }>>;
  readonly position?: Position | undefined;
}

const PAIR = /^(--)?([A-Za-z_][\w.-]*)(?:=(.*))?$/s;

/** Decides which parameter each word fills. It looks at the words as written, so no value can change the outcome. */
export function bindArguments(
  found: Found,
  given: Arguments,
): { params: Record<string, Template>; problems: ErrorData[] } {
  const { operation } = found;
  const params = new Map<string, Template>();
  const problems: ErrorData[] = [];
  const report = (problem: Omit<ErrorData, 'code'> | undefined, position: Position | undefined) =>
    problem && problems.push({ ...problem, code: 'invalid', position });
  const fill = (name: string, value: Template, position: Position | undefined) => {
    if (!fieldOf(operation, name)) return report(unknownParameter(found, name), position);
    if (params.has(name)) return report({ message: `"${name}" is given twice` }, position);
    params.set(name, value);
    return isTemplated(value) || report(problemWith(found, name, render(value, {})), position);
  };

  for (const [name, { value, spelled, position }] of Object.entries(given.named)) {
    const field = fieldOf(operation, name);
    fill(name, field && wantsText(field) ? spelled : value, position);
  }
  const { positional, pairs } = sortWords(found, given, report);
  for (const { name, text, position } of pairs) fill(name, text, position);

  const open = (operation.positionals ?? []).filter((name) => !params.has(name));
  for (const [index, name] of open.entries()) {
    const field = fieldOf(operation, name);
    const takesRest = index === open.length - 1 && field && typeOf(field) === 'array';
    const words = positional.splice(0, takesRest ? positional.length : 1);
    const texts = words.map(({ text }) => text);
    if (words[0]) fill(name, takesRest ? texts : words[0].text, words[0].position);
  }
  for (const { text, position } of positional) {
    const hint = `Give further parameters as name=value, and quote text with spaces. See: writ ${nameOf(found)} --help`;
    report({ message: `${nameOf(found)} does not expect "${text}"`, hint }, position);
  }
  for (const [name, field] of problems.length > 0 ? [] : Object.entries(fieldsOf(operation).fields)) {
    if (isRequired(field) && !params.has(name)) report(missingParameter(found, name), given.position);
  }
  return { params: Object.fromEntries(params), problems };
}

type Report = (problem: Omit<ErrorData, 'code'>, position: Position | undefined) => unknown;

function sortWords({ operation }: Found, { words, named }: Arguments, report: Report) {
  const { fields } = fieldsOf(operation);
  const required = (operation.positionals ?? []).filter((name) => fields[name] && isRequired(fields[name]));
  const positional: Arguments['words'][number][] = [];
  const pairs: { name: string; text: string; position: Position | undefined }[] = [];
  const rest = [...words];
  for (let word = rest.shift(); word; word = rest.shift()) {
    if (word.text === '--' && !word.quoted) return { positional: [...positional, ...rest], pairs };
    const [, dashes, written = '', value] = (!word.quoted && PAIR.exec(word.text)) || [];
    const name = Object.hasOwn(fields, written.replaceAll('-', '_')) ? written.replaceAll('-', '_') : written;
    const field = Object.hasOwn(fields, name) ? fields[name] : undefined;
    const isFilled = (each: string) => Object.hasOwn(named, each) || pairs.some((pair) => pair.name === each);
    // `a=b.txt` is a path where a path is still missing and no parameter is called `a`, or nearly so.
    const lacksPositional = positional.length < required.filter((each) => !isFilled(each)).length;
    if (!dashes && (value === undefined || (lacksPositional && !nearest(name, Object.keys(fields))))) {
      positional.push(word);
      continue;
    }
    const isSwitch = field && typeOf(field) === 'boolean' && !/^(true|false)$|^\$\{/.test(rest[0]?.text ?? '');
    const text = value ?? (isSwitch ? 'true' : rest.shift()?.text);
    if (text !== undefined || !fieldOf(operation, name))
      pairs.push({ name, text: text ?? '', position: word.position });
    else report({ message: `--${written} needs a value` }, word.position);
  }
  return { positional, pairs };
}
