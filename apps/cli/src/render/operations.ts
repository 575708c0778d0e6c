import type { JsonObject, OperationDescription, OperationListing, SearchResults } from '@writ/sdk';
import { aside, lines, oneLine, paragraphs, section, table } from '../terminal/layout.ts';
import { cyan, dim } from '../terminal/style.ts';
import { effectWord } from './marks.ts';

interface Schema {
  readonly type?: string | readonly string[];
  readonly description?: string;
  readonly default?: unknown;
  readonly enum?: readonly unknown[];
  readonly anyOf?: readonly Schema[];
  readonly items?: Schema;
  readonly properties?: Readonly<Record<string, Schema>>;
  readonly required?: readonly string[];
}

const MOST_GROUPS = 100;

const RECOVERIES = {
  idempotent: 'it is safe to repeat',
  probe: 'Writ checks whether it took effect',
  none: 'the run waits for a person to say whether it took effect',
};

export function renderOperations(
  provider: string,
  operations: readonly OperationListing[],
  total: number,
  hint?: string,
): string {
  const rows = operations.map(({ usage, effect, transport, program, summary }) => [
    cyan(usage.slice(provider.length + 1)),
    effectWord(effect),
    dim(program ? `${transport} (${program})` : transport),
    summary,
  ]);
  return paragraphs(
    table(rows, ['OPERATION', 'EFFECT', 'TRANSPORT', '']),
    lines(
      hint,
      total > operations.length && dim(`${operations.length} of ${total} shown.`),
      dim(`One operation:  writ ${provider} OPERATION --help`),
      dim(`Search:         writ ${provider} --help WORDS`),
    ),
  );
}

/** For a provider with too many operations to list: the first words of their names. */
export function renderGroups(provider: string, operations: readonly OperationListing[]): string {
  const groups = [...Map.groupBy(operations, ({ name }) => name.split(' ')[1] ?? '')];
  const largest = groups.toSorted(([, a], [, b]) => b.length - a.length).slice(0, MOST_GROUPS);
  const rows = largest.map(([group, { length }]) => [cyan(group), String(length)]);
  return paragraphs(
    table(rows, ['GROUP', 'OPERATIONS']),
    lines(
      dim(
        `${operations.length} operations in ${groups.length} groups${groups.length > rows.length ? `, of which the ${rows.length} largest are shown` : ''}.`,
      ),
      dim(`One group:  writ ${provider} GROUP --help`),
      dim(`Search:     writ ${provider} --help WORDS`),
    ),
  );
}

/** Each result as the command that would use it. */
export function renderFound({ ranked, capabilities, operations, hint }: SearchResults): string {
  const rows = new Map([
    ...capabilities.map(
      ({ name, description }) => [name, [cyan(`run ${name}`), dim('capability'), oneLine(description ?? '')]] as const,
    ),
    ...operations.map(
      ({ name, usage, effect, summary, alsoIn }) =>
        [
          name,
          [cyan(usage), effectWord(effect), `${summary} ${aside(alsoIn && `(also in ${alsoIn.join(', ')})`)}`.trim()],
        ] as const,
    ),
  ]);
  return paragraphs(
    table(ranked.map((name) => [...(rows.get(name) ?? [])])),
    lines(hint, dim('One operation:   writ PROVIDER OPERATION --help'), dim('One capability:  writ describe NAME')),
  );
}

export function renderOperation(operation: OperationDescription): string {
  const { summary, usage, effect, transport, why, program, recovery, params, output } = operation;
  const named = Object.keys(schemaOf(params).properties ?? {}).some((name) => !operation.positionals.includes(name));
  const facts = [
    ['effect', effectWord(effect)],
    ['transport', `${transport}  ${dim(why)}`],
    ['needs', program],
    ['after a crash', recovery && RECOVERIES[recovery]],
  ];
  const result = schemaOf(output);
  return paragraphs(
    summary.replace(/\.?$/, '.'),
    section('Usage', `writ ${usage}${named ? ' [name=value…]' : ''}`),
    section('Parameters', fields(schemaOf(params), true)),
    section(
      result.items ? 'Output: a list of' : 'Output',
      fields(result.items ?? result, false) || typeOf(result.items ?? result),
    ),
    section('How', table(facts.filter(([, value]) => value))),
  );
}

const schemaOf = (json: JsonObject) => json as Schema;

const fields = (schema: Schema, isInput: boolean) => table(fieldRows(schema, isInput));

/** The fields of a parameter that is an object, or a list of them, stand indented below it. */
function fieldRows(schema: Schema, isInput: boolean, indent = ''): string[][] {
  const { properties = {}, required = [] } = schema.anyOf?.find((each) => each.properties) ?? schema;
  return Object.entries(properties).flatMap(([name, field]) => {
    const hasDefault = isInput && field.default !== undefined;
    const note = hasDefault
      ? `default ${JSON.stringify(field.default)}`
      : isInput && required.includes(name) && 'required';
    const text = `${oneLine(field.description ?? '')} ${aside(note && `(${note})`)}`.trim();
    const inner = isInput && !indent ? fieldRows(field.items ?? field, true, '  ') : [];
    return [[indent + cyan(name), dim(typeOf(field)), text], ...inner];
  });
}

function typeOf({ type = 'any', enum: choices, anyOf }: Schema): string {
  const names = choices ?? anyOf?.map(typeOf) ?? [type].flat();
  return [...new Set(names)].map((name) => (name === 'array' ? 'list' : name)).join('|');
}
