import { WritError } from '@writ/kernel';

// The parts of OpenAPI 2 and 3 that Writ reads.

export interface Reference {
  readonly $ref?: string;
}

export interface Schema extends Reference {
  readonly type?: string | readonly string[];
  readonly format?: string;
  readonly description?: string;
  readonly enum?: readonly unknown[];
  readonly default?: unknown;
  readonly minimum?: number;
  readonly maximum?: number;
  readonly nullable?: boolean;
  readonly 'x-nullable'?: boolean;
  readonly readOnly?: boolean;
  readonly writeOnly?: boolean;
  readonly items?: Schema;
  readonly properties?: Readonly<Record<string, Schema>>;
  readonly required?: readonly string[];
  readonly oneOf?: readonly Schema[];
  readonly anyOf?: readonly Schema[];
  readonly allOf?: readonly Schema[];
}

/** In OpenAPI 2 it has no `schema`, and is its own. */
export interface Parameter extends Omit<Schema, 'required'> {
  readonly name: string;
  readonly in: string;
  readonly required?: boolean;
  readonly schema?: Schema;
  readonly style?: string;
  readonly explode?: boolean;
  readonly collectionFormat?: string;
  readonly 'x-multi-segment'?: boolean;
}

/** A request's body, or a reply. */
export interface Payload extends Reference {
  readonly content?: Readonly<Record<string, { readonly schema?: Schema } | null>>;
  readonly schema?: Schema;
  readonly required?: boolean;
}

export interface Described {
  readonly operationId?: string;
  readonly tags?: readonly string[];
  readonly summary?: string;
  readonly parameters?: readonly Parameter[];
  readonly consumes?: readonly string[];
  readonly requestBody?: Payload;
  readonly responses?: Readonly<Record<string, Payload>>;
}

export type PathItem = Reference & Pick<Described, 'parameters'> & Readonly<Record<string, unknown>>;
export type SecurityScheme = Reference & { type?: string; scheme?: string; in?: string; name?: string };

export interface Document {
  readonly openapi?: unknown;
  readonly swagger?: unknown;
  readonly basePath?: string;
  readonly consumes?: readonly string[];
  readonly paths?: Readonly<Record<string, PathItem>>;
  readonly securityDefinitions?: Readonly<Record<string, SecurityScheme>>;
  readonly components?: { readonly securitySchemes?: Readonly<Record<string, SecurityScheme>> };
}

/** What a value's `$ref` leads to. One that leads out of the document is returned as it is. */
export function resolve<Value extends Reference>(document: Document, value: Value): Value {
  const trail = new Set<string>();
  let found = value;
  while (typeof found?.$ref === 'string' && found.$ref.startsWith('#')) {
    const { $ref } = found;
    if (trail.has($ref)) throw new WritError('invalid', `its $refs go in a circle: ${[...trail, $ref].join(' → ')}`);
    trail.add($ref);
    found = $ref.split('/').slice(1).reduce<unknown>(member, document) as Value;
    if (found === undefined) throw new WritError('invalid', `the $ref ${$ref} leads to nothing`);
  }
  return typeof found === 'object' && found !== null ? found : ({} as Value);
}

/** For what an operation cannot be sent without. */
export function resolveWithin<Value extends Reference>(document: Document, value: Value): Value {
  const found = resolve(document, value);
  if (found.$ref === undefined) return found;
  throw new WritError('invalid', `the $ref ${found.$ref} leads to another file, and Writ follows none`, {
    hint: 'Bundle the description into one file.',
  });
}

function member(parent: unknown, escaped: string): unknown {
  const name = decodeURIComponent(escaped).replaceAll('~1', '/').replaceAll('~0', '~');
  return Object.hasOwn(Object(parent), name) ? Object(parent)[name] : undefined;
}
