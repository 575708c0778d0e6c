import { expect, test } from 'vitest';
import { routeMatcher } from '../src/index.ts';

const PATHS = ['/notes/{id}', '/notes/pinned', '/jobs/{id}:cancel', '/commits/{sha}.{format}', '/files/{+path}/raw'];
const match = routeMatcher(PATHS.map((path) => ({ name: path, method: 'GET', path })));

test.each([
  ['notes/7', '/notes/{id}', { id: '7' }],
  ['Notes/PINNED', '/notes/pinned', {}],
  ['jobs/A:b:cancel', '/jobs/{id}:cancel', { id: 'A:b' }],
  ['commits/abc.diff', '/commits/{sha}.{format}', { sha: 'abc', format: 'diff' }],
  ['files/a/raw/b/raw', '/files/{+path}/raw', { path: 'a/raw/b' }],
])('%s reaches %s', (request, path, values) => {
  const found = match('GET', request.split('/'));
  expect([found?.route.path, found?.values]).toEqual([path, values]);
});

test.each([
  ['POST', 'notes/7'],
  ['GET', 'notes/7/more'],
  ['GET', 'jobs/7'],
  ['GET', 'files/raw'],
])('%s %s reaches nothing', (method, request) => {
  expect(match(method, request.split('/'))).toBeUndefined();
});
