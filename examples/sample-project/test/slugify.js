import assert from 'node:assert/strict';
import { test } from 'node:test';
import { slugify } from '../src/slugify.js';

test('joins the words of a title with hyphens', () => {
  assert.equal(slugify('Hello, World!'), 'hello-world');
});
