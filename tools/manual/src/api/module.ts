import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parseSync } from 'rolldown/utils';

/** Where a name comes from: another name, in a declaration file or in a package. */
export interface Link {
  readonly from: string;
  readonly name: string;
}

/** One declaration file. */
export interface Module {
  /** The text of each top-level name, without `export declare`. Overloads share a name. */
  readonly declared: Map<string, string>;
  readonly imported: Map<string, Link>;
  readonly exported: Map<string, Link>;
  /** The files behind `export *`. */
  readonly stars: string[];
}

export function readModule(file: string): Module {
  const text = readFileSync(file, 'utf8');
  const module: Module = { declared: new Map(), imported: new Map(), exported: new Map(), stars: [] };
  const locate = (path: string) => (path.startsWith('.') ? join(dirname(file), path).replace(/\.ts$/, '.d.ts') : path);

  for (const statement of parseSync(file, text).program.body) {
    if (statement.type === 'ImportDeclaration') {
      const from = locate(statement.source.value);
      for (const each of statement.specifiers) {
        if (each.type === 'ImportSpecifier')
          module.imported.set(each.local.name, { from, name: nameOf(each.imported) });
      }
    } else if (statement.type === 'ExportAllDeclaration') {
      module.stars.push(locate(statement.source.value));
    } else if (statement.type === 'ExportNamedDeclaration' && !statement.declaration) {
      const from = statement.source ? locate(statement.source.value) : file;
      for (const each of statement.specifiers)
        module.exported.set(nameOf(each.exported), { from, name: nameOf(each.local) });
    } else {
      const source = text.slice(statement.start, statement.end).replace(/^(export )?(declare )?/, '');
      const name = /^(?:abstract )?\w+ ([\w$]+)/.exec(source)?.[1];
      if (!name) throw new Error(`${file} has a statement that declares no name: ${source}`);
      module.declared.set(name, [module.declared.get(name), source].filter(Boolean).join('\n'));
      if (statement.type === 'ExportNamedDeclaration') module.exported.set(name, { from: file, name });
    }
  }
  return module;
}

const nameOf = (node: { name: string } | { value: string }) => ('name' in node ? node.name : node.value);
