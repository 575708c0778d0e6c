import GithubSlugger from 'github-slugger';
import { marked } from 'marked';
import { find, read } from '../src/files.ts';

/** The manual. The packages' own READMEs are run from their tarballs, in packages/sdk/test/libraries.install.test.ts. */
export const PAGES = find('README.md', 'CONTRIBUTING.md', 'docs/**/*.md').map(readPage);

export function readPage(path) {
  const text = read(path);
  const tokens = [];
  marked.walkTokens(marked.lexer(text), (token) => void tokens.push(token));
  const all = (...types) => tokens.filter(({ type }) => types.includes(type));
  const slugger = new GithubSlugger();
  return {
    path,
    blocks: all('code').map(({ lang, text }) => ({ lang, text: `${text}\n` })),
    spans: all('codespan').map(({ text }) => text),
    links: all('link', 'image').map(({ href }) => href),
    anchors: all('heading').map(({ text }) => slugger.slug(text)),
    rows: all('table').flatMap(({ header, rows }) =>
      rows.map((row) => Object.fromEntries(row.map((cell, at) => [header[at].text, cell.text]))),
    ),
  };
}

/** The file that a block stands for, if its first line names one. */
export const fileOf = ({ lang, text }) => FILE_NAME[lang]?.exec(text)?.[1];

const FILE_NAME = { yaml: /^# (\S+\.yaml)\n/, js: /^\/\/ (\S+\.m?js)\n/ };

/** A workflow is left to actionlint. */
export const isWorkflow = ({ lang, text }) => lang === 'yaml' && /^jobs:/m.test(text);

export const isCompose = ({ lang, text }) => lang === 'yaml' && /^services:/m.test(text);

/** Each block of these languages, as a case for `test.for`. */
export const blocksIn = (...languages) =>
  PAGES.flatMap((page) =>
    page.blocks.flatMap((block, index) =>
      languages.includes(block.lang) ? [[`${page.path}, block ${index + 1}`, { ...block, page, index }]] : [],
    ),
  );
