import { isObject, type Json, type JsonObject, WritError } from '@writ/kernel';
import { evaluate, namesInExpression } from '../expression/evaluate.ts';
import { type NamePath, uniquePaths } from '../expression/reads.ts';
import { type Part, parseTemplate, soleExpression } from '../expression/template.ts';
import { shorten } from '../wording.ts';

/** Fills every template in a value. A string that is one whole `${…}` keeps its value's type. Keys are literal. */
export function render(template: Json, names: JsonObject): Json {
  return mapTexts(template, (text) => {
    const parts = parseTemplate(text);
    const expression = soleExpression(parts);
    return expression === undefined ? fill(parts, names) : evaluate(expression, names);
  });
}

/** Fills a template as text: lists and maps become JSON, and null is an error. */
export function renderText(template: string, names: JsonObject): string {
  return fill(parseTemplate(template), names);
}

/** Whether any string in a value holds a `${…}` to fill. */
export function isTemplated(value: Json): boolean {
  return textsIn(value).some((text) => /(?<!\$)\$\{(?!\{)/.test(text));
}

/** The template that renders as exactly this value. */
export function escapeTemplate(value: Json): Json {
  return mapTexts(value, (text) => text.replaceAll('${', () => '$${'));
}

const namesByTemplate = new WeakMap<object, readonly NamePath[]>();

/** The names that the templates in a value read, as `namesInExpression` gives them. */
export function namesInTemplate(template: Json): readonly NamePath[] {
  if (typeof template !== 'object' || template === null) return collectNames(template);
  const names = namesByTemplate.get(template) ?? collectNames(template);
  namesByTemplate.set(template, names);
  return names;
}

function collectNames(template: Json): readonly NamePath[] {
  const parts = textsIn(template).flatMap(parseTemplate);
  return uniquePaths(parts.flatMap((part) => (typeof part === 'string' ? [] : namesInExpression(part.expression))));
}

function fill(parts: readonly Part[], names: JsonObject): string {
  let text = '';
  for (const part of parts) text += typeof part === 'string' ? part : asText(part.expression, names);
  return text;
}

function asText(expression: string, names: JsonObject): string {
  const value = evaluate(expression, names);
  if (value !== null) return typeof value === 'string' ? value : JSON.stringify(value);
  throw new WritError('expression', `${shorten(expression)} is null, which cannot be put in text`, {
    hint: "Give it a fallback, as in ${inputs.?name.orValue('')}.",
  });
}

function mapTexts(value: Json, change: (text: string) => Json): Json {
  if (typeof value === 'string') return change(value);
  if (Array.isArray(value)) return value.map((item) => mapTexts(item, change));
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, mapTexts(member, change)]));
}

function textsIn(value: Json): readonly string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(textsIn) : [];
}
