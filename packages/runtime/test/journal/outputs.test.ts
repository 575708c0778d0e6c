import { showSealed } from '@writ/kernel';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createLoader } from '../../src/journal/outputs/loader.ts';
import { createOutputs } from '../../src/journal/outputs/outputs.ts';

const storesOf = (blobs) => ({
  'at once': { blob: async (hash) => blobs.get(hash), blobNow: (hash) => blobs.get(hash) },
  'only later': { blob: async (hash) => blobs.get(hash) },
});
const storedLength = (blobs) => blobs.values().reduce((sum, blob) => sum + blob.length, 0);

const text = fc.tuple(fc.constantFrom('a', '"\n', '🙂', '\ud83d', 'recipe '), fc.constantFrom(0, 1, 700, 20_000));
const leaf = text.map(([unit, times]) => unit.repeat(times));
const key = fc.constantFrom('a', 'b', '1', '0', '__proto__', 'hash');
const withKey = (map, name, value) => Object.fromEntries([...Object.entries(map), [name, value]]);
const EDITS = {
  append: (old, more) => (typeof old === 'string' ? old + more : Array.isArray(old) ? [...old, more] : more),
  prepend: (old, more) => (typeof old === 'string' ? more + old : Array.isArray(old) ? [more, ...old] : [more]),
  keep: (old, more) => old ?? more,
  copy: (old) => structuredClone(old ?? null),
  reverse: (old) => (old?.constructor === Object ? Object.fromEntries(Object.entries(old).reverse()) : [old ?? 0]),
};
const edited = (old, [name, ...path], edit) => {
  if (name === undefined) return edit(old);
  const map = typeof old === 'object' && old && !Array.isArray(old) ? old : {};
  return withKey(map, name, edited(Object.hasOwn(map, name) ? map[name] : undefined, path, edit));
};

test('whatever is done to variables, each output reads back with the same JSON and its stated length', async () => {
  const edit = fc.tuple(fc.array(key, { minLength: 1, maxLength: 3 }), fc.constantFrom(...Object.values(EDITS)), leaf);
  const property = fc.asyncProperty(fc.array(edit, { maxLength: 25, size: 'max' }), async (edits) => {
    const blobs = new Map();
    const outputs = createOutputs(undefined, showSealed);
    const stored = [];
    let vars = {};
    for (const [path, change, more] of edits) {
      vars = edited(vars, path, (old) => change(old, more));
      stored.push([vars, outputs.pack(vars, vars, 'set', blobs), 'set']);
    }
    const all = stored.map(([value]) => value);
    stored.push([all, outputs.pack(all, all, 'compound', blobs), 'compound']);
    for (const store of Object.values(storesOf(blobs))) {
      const reader = createOutputs(store, showSealed);
      for (const [value, large, origin] of stored.filter(([, large]) => large)) {
        const [json, alone] = [JSON.stringify(value), createLoader(store)];
        await alone.fetch(large.hash);
        const copies = [alone.valueOf(large.hash), await reader.read(large, origin), outputs.held(large)];
        expect(copies.map((copy) => JSON.stringify(copy) === json)).toEqual([true, true, true]);
        expect(large.bytes).toBe(Buffer.byteLength(json));
      }
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 10 });
});

test.each([
  ['a text', '', (old, line) => old + line],
  ['a text, at its start', '', (old, line) => line + old],
  ['a list', [], (old, line) => [...old, { line }]],
  ['a map', {}, (old, line, index) => ({ ...old, [`key ${index}`]: line })],
  ['two lists in a map', { a: [], b: [] }, ({ a, b }, line) => ({ a: [...a, line], b: [...b, line] })],
])('adding to %s stores about what was added', async (_, empty, add) => {
  const blobs = new Map();
  const outputs = createOutputs(undefined, showSealed);
  let [all, large, halfway] = [empty, undefined, 0];
  for (let index = 1; index <= 400; index++) {
    all = add(all, String(index).padEnd(200, '.'), index);
    const output = { all };
    large = outputs.pack(output, output, 'set', blobs);
    if (index === 200) halfway = storedLength(blobs);
  }
  expect((storedLength(blobs) - halfway) / 200).toBeLessThan(800);
  const loader = createLoader(storesOf(blobs)['at once']);
  expect(loader.valueOf(large.hash)).toEqual({ all });
});

test('a very large text or list is stored in parts, which its event names', async () => {
  const blobs = new Map();
  const text = Array.from({ length: 500_000 }, (_, index) => `${index}🙂\0"`).join('');
  const value = { text, rows: Array.from({ length: 5000 }, (_, index) => ({ index, note: 'n'.repeat(1000) })) };
  const large = createOutputs(undefined, showSealed).pack(value, value, 'work', blobs);
  expect(Math.max(...blobs.values().map(({ length }) => length))).toBeLessThan(200_000);
  expect(new Set([large, ...large.parts].map(({ hash }) => hash))).toEqual(new Set(blobs.keys()));
  for (const store of Object.values(storesOf(blobs))) {
    const read = await createOutputs(store, showSealed).read(large, 'work');
    expect(JSON.stringify(read) === JSON.stringify(value)).toBe(true);
  }
});

test('a run holds few of its large outputs, and notices one that has changed in the store', () => {
  const blobs = new Map();
  const outputs = createOutputs(storesOf(blobs)['at once'], showSealed);
  const stored = Array.from({ length: 200 }, (_, index) => {
    const output = { index, content: String(index).padEnd(100_000, '.') };
    return outputs.pack(output, output, 'work', blobs);
  });
  expect(outputs.weight()).toBeLessThan(5e6);
  expect(outputs.held(stored[100]).content).toBe('100'.padEnd(100_000, '.'));
  blobs.set(stored[101].hash, '{"content":"forged"}');
  expect(outputs.held(stored[101]).index).toBe(101);
  expect(() => outputs.held(stored[101]).content).toThrow('damaged');
});
