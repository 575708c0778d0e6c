import type { ErrorData, Position } from '@writ/kernel';
import type * as z from 'zod';
import { openSource } from '../source/source.ts';
import { parseYaml } from './parse.ts';
import { isNull, nearestTo, type Path, type Tree } from './tree.ts';
import { validate } from './validate.ts';

export interface YamlResult<T> {
  /** Absent if the file does not fit the schema. It may be present beside problems. */
  readonly value?: T;
  readonly problems: ErrorData[];
  /** Where the value at a path is written, or else the nearest value around it. */
  positionOf(path: Path): Position;
}

/** Decodes, parses and validates a YAML or JSON file. An empty file is an empty map. */
export function readYaml<T>(
  content: string | Uint8Array,
  { file, schema }: { readonly file: string; readonly schema: z.ZodType<T> },
): YamlResult<T> {
  return readYamlBy(content, file, () => schema);
}

/** The same, with a schema that is chosen by what the file holds. */
export function readYamlBy<T>(
  content: string | Uint8Array,
  file: string,
  schemaFor: (tree: Tree) => z.ZodType<T>,
): YamlResult<T> {
  const source = openSource(content, file);
  const parsed = parseYaml(source);
  const tree: Tree | undefined = parsed && isNull(parsed) ? { ...parsed, kind: 'mapping', entries: new Map() } : parsed;
  const value = tree && validate(source, tree, schemaFor(tree));
  return {
    ...(value !== undefined && { value }),
    problems: source.problems(),
    positionOf: (path) => source.locate(tree ? nearestTo(tree, path) : { start: 0, end: 0 }),
  };
}
