import { code, prose, table } from './markdown.ts';

/** The part of JSON Schema that Writ's own schemas use. */
export interface Schema {
  readonly $ref?: string;
  readonly type?: string | readonly string[];
  readonly description?: string;
  readonly default?: unknown;
  readonly enum?: readonly unknown[];
  readonly anyOf?: readonly Schema[];
  readonly items?: Schema;
  readonly properties?: Readonly<Record<string, Schema>>;
  readonly additionalProperties?: Schema | boolean;
  readonly required?: readonly string[];
  readonly definitions?: Readonly<Record<string, Schema>>;
}

const WORDS: Readonly<Record<string, string>> = { string: 'text', object: 'map', array: 'list' };

/** A row for each key, and under it for each of its own keys that has a description. */
export function keyTable(schema: Schema): string {
  return table(['Key', 'Value', 'Meaning'], rowsOf(schema, ''));
}

function rowsOf(schema: Schema, path: string): string[][] {
  const { properties = {}, required = [], anyOf = [], items, additionalProperties: named } = schema;
  return [
    ...Object.entries(properties).flatMap(([name, value]) => {
      const key = path ? `${path}.${name}` : name;
      const notes = [required.includes(name) && 'required', defaultOf(value)].filter(Boolean);
      const row = [code(key), [kindOf(value), ...notes].join('; '), prose(value.description ?? '')];
      return [...(value.description ? [row] : []), ...rowsOf(value, key)];
    }),
    ...anyOf.flatMap((each) => rowsOf(each, path)),
    ...(items ? rowsOf(items, `${path}[]`) : []),
    ...(typeof named === 'object' ? rowsOf(named, `${path}.NAME`) : []),
  ];
}

function kindOf(schema: Schema): string {
  const { $ref, type = 'any', anyOf, items, properties } = schema;
  if ($ref) return 'step';
  if (schema.enum) return schema.enum.map((choice) => code(String(choice))).join(', ');
  if (anyOf) return [...new Set(anyOf.map(kindOf))].join(' or ');
  if (items && kindOf(items) !== 'any') return `list of ${kindOf(items)}`;
  if (properties && !Object.values(properties).every((each) => each.description)) {
    return code(`{${Object.keys(properties).join(', ')}}`);
  }
  // A number or a boolean is listed after `string` where it is read as text.
  const [first = 'any'] = [type].flat();
  return WORDS[first] ?? first;
}

function defaultOf({ default: value }: Schema): string | undefined {
  return value === undefined || typeof value === 'object' ? undefined : `default ${code(String(value))}`;
}
