/** What is known of a value before a run: it has one of these forms. */
export type Shape = readonly Form[];

export type Form =
  | { readonly kind: 'any' }
  | { readonly kind: 'null' | 'string' | 'number' | 'boolean'; readonly values?: readonly unknown[] }
  | { readonly kind: 'list'; readonly item: Shape }
  | MapForm;

export interface MapForm {
  readonly kind: 'map';
  readonly fields: ReadonlyMap<string, Field>;
  /** What any other key holds. Without it the map is closed: it has no other key. */
  readonly others?: Shape | undefined;
  /** Set if a schema defines it once, for use in several places. */
  readonly isShared?: boolean;
}

export interface Field {
  readonly shape: Shape;
  readonly optional?: boolean;
  readonly description?: string | undefined;
}

export const ANY: Shape = [{ kind: 'any' }];
export const NULL: Shape = [{ kind: 'null' }];
export const TEXT: Shape = [{ kind: 'string' }];
export const NUMBER: Shape = [{ kind: 'number' }];
export const FLAG: Shape = [{ kind: 'boolean' }];

export const listOf = (item: Shape): Shape => [{ kind: 'list', item }];
export const either = (...shapes: readonly Shape[]): Shape => [...new Set(shapes.flat())];
export const withoutNull = (shape: Shape): Shape => shape.filter(({ kind }) => kind !== 'null');

export function mapOf(fields: Readonly<Record<string, Shape>>, others?: Shape): Shape {
  return [{ kind: 'map', fields: new Map(Object.entries(fields).map(([name, shape]) => [name, { shape }])), others }];
}

/** A map whose fields are worked out only when they are read. */
export function lazyMapOf(names: Iterable<string>, shapeOf: (name: string) => Shape, others?: Shape): Shape {
  const fieldOf = (name: string): Field => ({
    get shape() {
      return shapeOf(name);
    },
  });
  return [{ kind: 'map', fields: new Map([...names].map((name) => [name, fieldOf(name)])), others }];
}

/** What a key holds. It has no form if the value cannot have that key. */
export function fieldOf(shape: Shape, name: string): Shape {
  return across(shape, (form) => (form.kind === 'map' ? (form.fields.get(name)?.shape ?? form.others ?? []) : []));
}

/** What an index or a key holds that is not known before the run. */
export function memberOf(shape: Shape): Shape {
  return across(shape, (form) => {
    if (form.kind === 'list') return form.item;
    return form.kind === 'map' ? either(...[...form.fields.values()].map(({ shape }) => shape), form.others ?? []) : [];
  });
}

/** What a `for` or a macro takes in turn: a list's items, or a map's keys. */
export function itemOf(shape: Shape): Shape {
  return across(shape, (form) => (form.kind === 'list' ? form.item : form.kind === 'map' ? TEXT : []));
}

function across(shape: Shape, each: (form: Form) => Shape): Shape {
  return either(...shape.map((form) => (form.kind === 'any' ? ANY : each(form))));
}
