import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { find, ROOT } from '../src/files.ts';
import { PAGES, readPage } from './pages.ts';

const pages = [...PAGES, ...find('{packages,apps}/*/README.md').map(readPage)];

function resolves(from, link) {
  const [file, anchor] = link.split('#');
  const path = file ? join(dirname(from), file) : from;
  if (!anchor) return existsSync(join(ROOT, path));
  return pages.find((page) => page.path === path)?.anchors.includes(anchor);
}

test('every relative link and anchor resolves', () => {
  const broken = pages.flatMap(({ path, links }) =>
    links.filter((link) => !/^\w+:/.test(link) && !resolves(path, link)).map((link) => `${path}: ${link}`),
  );
  expect(broken).toEqual([]);
});

test('every source file and folder that a page names exists', () => {
  const isSource = (span) =>
    /^(packages|apps|tools|scripts|bench|\.ci)\/[\w./-]+$/.test(span) && !/NAME|dist/.test(span);
  const missing = PAGES.flatMap(({ path, spans }) =>
    spans.filter((span) => isSource(span) && !existsSync(join(ROOT, span))).map((span) => `${path}: ${span}`),
  );
  expect(missing).toEqual([]);
});

test('the README links to every page', () => {
  const { links } = readPage('README.md');
  expect(PAGES.map(({ path }) => path).filter((path) => !links.includes(path))).toEqual(['README.md']);
});
