import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';

type Declaration = { readonly report: string; readonly name: string; readonly text: string };

const NAME = /^(?:export )?(?:\{ (?:\S+ as )?|(?:abstract )?\w+ )([\w$]+)/;
const MEMBER = /^ +(?:readonly |get |static )*([\w$]+)\??[:(<]/gm;
/** A key of `Record<"a" | "b", …>`. */
const KEY = /(?<=Record<(?:"[^"]*" \| )*")[\w$]+(?=")/g;

/** Every export in a folder of API reports, as `sdk Writ`, and each of its members, as `sdk Writ.run`. */
export function namesIn(folder: string): string[] {
  const all = readdirSync(folder).flatMap((file) => readReport(join(folder, file)));
  const names = all
    .filter(isExported)
    .flatMap((each) => ['', ...membersOf(each, all)].map((member) => `${each.report} ${each.name}${member}`));
  return [...new Set(names)].sort();
}

function readReport(file: string): Declaration[] {
  const blocks = [...readFileSync(file, 'utf8').matchAll(/^```ts\n(.*?)^```/gms)];
  return blocks
    .flatMap(([, code = '']) => code.split(/^(?=[a-z])/m))
    .map((text) => ({ report: basename(file, '.md'), name: NAME.exec(text)?.[1] ?? '', text }));
}

/** A member may move to a base type, a parameter's type or one that is not exported, or with its owner to another package. */
function membersOf(declaration: Declaration, all: readonly Declaration[]): string[] {
  const reached = new Set([declaration]);
  for (const { report, text } of reached) {
    const [firstLine = ''] = text.split('\n');
    const header = firstLine.replace(/\): .*/, '');
    const [inHeader, inText] = [header, text].map((part) => new Set(part.match(/[\w$]+/g)));
    const source = /from '@writ\/(.*)'/.exec(firstLine)?.[1] ?? report;
    for (const other of all) {
      const isPart = isExported(other) ? inHeader?.has(other.name) : inText?.has(other.name);
      if (isPart && other.report === source) reached.add(other);
    }
  }
  return [...reached]
    .flatMap(({ text }) => [...[...text.matchAll(MEMBER)].map(([, member]) => member), ...(text.match(KEY) ?? [])])
    .map((member) => `.${member}`);
}

const isExported = ({ text }: Declaration) => text.startsWith('export ');
