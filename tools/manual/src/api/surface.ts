import { dirname, isAbsolute, join } from 'node:path';
import { type Link, type Module, readModule } from './module.ts';

/** What an entry point exports, by name, and then each declaration of its own package that those mention. */
export function surfaceOf(entry: string): { exported: string[]; mentioned: string[] } {
  const modules = new Map<string, Module>();
  const load = (file: string) => modules.get(file) ?? (modules.set(file, readModule(file)).get(file) as Module);

  const exportsOf = (file: string): Map<string, Link> =>
    new Map([...load(file).stars.flatMap((star) => [...exportsOf(star)]), ...load(file).exported]);

  /** Follows imports and re-exports, to a declaration or to the border of the package. */
  const follow = (link: Link): Link => {
    if (!isAbsolute(link.from) || load(link.from).declared.has(link.name)) return link;
    const next = load(link.from).imported.get(link.name) ?? exportsOf(link.from).get(link.name);
    return next ? follow(next) : link;
  };
  const textOf = ({ from, name }: Link) => (isAbsolute(from) ? load(from).declared.get(name) : undefined);

  const exports = [...exportsOf(entry)]
    .sort(([a], [b]) => compare(a, b))
    .map(([as, link]) => ({ as, ...follow(link) }));
  const reached = new Map<string, Link>(exports.map((link) => [`${link.name} ${link.from}`, link]));
  const mentioned: Link[] = [];
  for (const link of reached.values()) {
    for (const found of mentionsIn(textOf(link) ?? '', link.from).map(follow)) {
      const key = `${found.name} ${found.from}`;
      if (reached.has(key) || !textOf(found)) continue;
      reached.set(key, found);
      mentioned.push(found);
    }
  }

  return {
    exported: exports.map(({ as, ...link }) => {
      const text = textOf(link);
      if (text) return `export ${text.replace(/^((?:abstract )?\w+ )[\w$]+/, (_, kind) => kind + as)}`;
      return `export { ${link.name === as ? as : `${link.name} as ${as}`} } from '${link.from}';`;
    }),
    mentioned: mentioned.sort((a, b) => compare(a.name, b.name)).flatMap((link) => textOf(link) ?? []),
  };
}

/** The names in a declaration that may stand for another: not its keys, its parameters or its quoted text. */
function mentionsIn(text: string, file: string): Link[] {
  const tokens = text.matchAll(
    /import\(['"](\..*?)\.ts['"]\)\.(\w+)|'.*?'|".*?"|\b(?:typeof (\w+)|([A-Z]\w*)\b(?!\??:))/g,
  );
  return [...tokens].flatMap(([, path, member, value, type]) => {
    const name = member ?? value ?? type;
    return name ? [{ from: path ? join(dirname(file), `${path}.d.ts`) : file, name }] : [];
  });
}

const compare = (a: string, b: string) => Number(a > b) - Number(a < b);
