import type { Form, MapForm, Shape } from './shape.ts';

export interface TypeWriter {
  /** The type of a value that is read. A map has only the fields that it declares, so a slip does not compile. */
  output(shape: Shape): string;
  /** The type of a value that is given. An open map takes other keys too. */
  input(shape: Shape): string;
  /** The declarations of the names that the types so far have used. */
  declarations(): string[];
}

/** Writes shapes as TypeScript. `Json` must be in scope. */
export function typeWriter(): TypeWriter {
  const named = new Map<MapForm, string>();

  function typeOf(shape: Shape, side: 'input' | 'output', within: readonly Form[] = []): string {
    if (shape.length === 0) return 'never';
    if (shape.some((form) => form.kind === 'any' || within.includes(form))) return 'Json';
    const types = shape.flatMap((form) => {
      if (form.kind === 'any') return 'Json';
      if (form.kind === 'list') return `ReadonlyArray<${typeOf(form.item, side, [...within, form])}>`;
      if (form.kind !== 'map') return form.values?.map((value) => JSON.stringify(value)) ?? form.kind;
      if (!form.isShared || side === 'input') return mapType(form, side, [...within, form]);
      return named.get(form) ?? (named.set(form, `Shape${named.size + 1}`).get(form) as string);
    });
    return [...new Set(types)].join(' | ');
  }

  function mapType({ fields, others }: MapForm, side: 'input' | 'output', within: readonly Form[]): string {
    if (fields.size === 0) return `{ [key: string]: ${typeOf(others ?? [], side, within)} }`;
    const members = [...fields].map(
      ([name, { shape, optional, description }]) =>
        `${docComment(description)}${keyOf(name)}${optional ? '?' : ''}: ${typeOf(shape, side, within)}`,
    );
    return `{ ${[...members, ...(others && side === 'input' ? ['[key: string]: unknown'] : [])].join('; ')} }`;
  }

  function declarations(): string[] {
    const lines: string[] = [];
    // Writing one may name more, which the loop then reaches too.
    for (const [form, name] of named) lines.push(`type ${name} = ${mapType(form, 'output', [])};`);
    return lines;
  }

  return { input: (shape) => typeOf(shape, 'input'), output: (shape) => typeOf(shape, 'output'), declarations };
}

const keyOf = (name: string) => (/^[A-Za-z_]\w*$/.test(name) ? name : JSON.stringify(name));

export function docComment(text: string | undefined): string {
  return text ? `/** ${text.replace(/\s+/g, ' ').trim().replaceAll('*/', '*\\/')} */ ` : '';
}
