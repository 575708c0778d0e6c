import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parse as parseYaml } from 'yaml';
import { setInJson } from '../src/edits/json.ts';
import { parseKey } from '../src/edits/key.ts';
import { setInYaml } from '../src/edits/yaml.ts';
import { project } from './project.ts';

async function edited(name, source, params) {
  const { run, text } = project({ file: source });
  await run(name, { path: 'file', ...params });
  return text('file');
}

describe('json set', () => {
  test.each([
    [
      'keeps a BOM, CRLF, tabs and comments',
      '\uFEFF{\r\n\t"a": 1, // one\r\n\t"b": [1,  2]\r\n}',
      'a',
      2,
      '\uFEFF{\r\n\t"a": 2, // one\r\n\t"b": [1,  2]\r\n}',
    ],
    [
      'adds after the last comment',
      '{\n    "a": 1 // one\n}\n',
      'b.c',
      2,
      '{\n    "a": 1, // one\n    "b": {\n        "c": 2\n    }\n}\n',
    ],
    ['adds on the line of a short object', '{"a":1}', 'b', [1], '{"a":1,"b":[1]}'],
    ['fills an empty object', '{\n  "a": {}\n}', 'a.b', 1, '{\n  "a": {\n    "b": 1\n  }\n}'],
    [
      'selects by a field',
      '[{"n": "x", "v": 1}, {"n": "y.z", "v": 1}]',
      '[n=y.z].v',
      2,
      '[{"n": "x", "v": 1}, {"n": "y.z", "v": 2}]',
    ],
    ['takes a quoted name', '{"a.b": 1, "c": 1.50}', '["a.b"]', 2, '{"a.b": 2, "c": 1.50}'],
  ])('%s', async (_, source, key, value, result) => {
    expect(await edited('json set', source, { key, value })).toBe(result);
  });
});

describe('yaml set', () => {
  test.each([
    [
      'keeps comments, spacing and CRLF',
      '# top\r\na:   1   # one\r\n\r\nb: [1,   2]\r\n',
      'a',
      2,
      '# top\r\na:   2   # one\r\n\r\nb: [1,   2]\r\n',
    ],
    ['keeps quotes', "a: 'x'\n", 'a', "it's", "a: 'it''s'\n"],
    ['quotes text that would change type', 'a: x\n', 'a', 'no', 'a: "no"\n'],
    [
      'selects by a field',
      'a:\n- name: x\n  c: 1\n- name: y\n  c: 1\n',
      'a[name=y].c',
      2,
      'a:\n- name: x\n  c: 1\n- name: y\n  c: 2\n',
    ],
    [
      'adds nested keys',
      'a:\n    b: 1 # one\n\n# end\nz: 1\n',
      'a.c.d',
      2,
      'a:\n    b: 1 # one\n    c:\n        d: 2\n\n# end\nz: 1\n',
    ],
    ['fills an empty value', 'a: # why\nb: 1\n', 'a.c', 2, 'a: # why\n  c: 2\nb: 1\n'],
    ['fills an empty file', '', 'a', 1, 'a: 1\n'],
    ['sets only the documents that have the key', 'a: 1\n---\nb: 1\n', 'b', 2, 'a: 1\n---\nb: 2\n'],
    ['keeps an anchor', 'a: &x 1\nb: *x\n', 'a', 2, 'a: &x 2\nb: *x\n'],
  ])('%s', async (_, source, key, value, result) => {
    expect(await edited('yaml set', source, { key, value })).toBe(result);
  });

  test('refuses to change an anchor by way of its alias', async () => {
    await expect(edited('yaml set', 'a: &x {k: 1}\nb: *x\n', { key: 'b.k', value: 2 })).rejects.toThrow('alias *x');
  });
});

test('any value reads back from any place, and nothing else changes', async () => {
  const yaml =
    'p: 1 # c\nq: "x"\ne:\nt: |\n  text\n\nm: # c\n  k: 1\n  l:\n    - 1\n    - k: 2\nf: {k: 1, l: [1]}\nz: 1';
  const json = JSON.stringify(parseYaml(yaml), null, 2);
  const keys = [
    'p',
    'q',
    'e',
    't',
    'm',
    'm.k',
    'm.l',
    'm.l[0]',
    'm.l[1]',
    'm.l[1].n',
    'm.n',
    'f',
    'f.k',
    'f.n',
    'f.l[0]',
    'z',
    'n',
  ];
  const text = fc.string({ unit: fc.constantFrom(...'ab1 \n\t:#-"\'{[,|&*é') });
  const values = fc.oneof(text, fc.integer(), fc.boolean(), fc.array(text, { maxLength: 2 }), fc.record({ k: text }));
  const formats = [
    [setInYaml, parseYaml, yaml],
    [setInYaml, parseYaml, yaml.replaceAll('\n', '\r\n')],
    [setInJson, JSON.parse, json],
  ];
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...formats),
      fc.constantFrom(...keys),
      values,
      async ([set, parse, source], key, value) => {
        const expected = parse(source);
        const route = key.match(/\w+/g);
        route.slice(0, -1).reduce((data, step) => data[step], expected)[route.at(-1)] = value;
        expect(parse((await set({ key: parseKey(key), value, create: true }, source)).text)).toEqual(expected);
      },
    ),
    { seed: 7, numRuns: 400 },
  );
});

test('yaml replace changes whole values only, and keeps their types', async () => {
  const source = 'a: 1 # 1\n1: "1"\nb: [11, 1]\n';
  expect(await edited('yaml replace', source, { from: '1', to: '2', matches: 3 })).toBe(
    'a: 2 # 1\n1: "2"\nb: [11, 2]\n',
  );
});

test('replace takes both texts literally, and follows CRLF', async () => {
  expect(await edited('replace', 'a.\r\nb ax', { from: 'a.\nb', to: '$&\n' })).toBe('$&\r\n ax');
});

describe('terraform', () => {
  const source = `# module "a" { size = 0 }
module "a" {
  note = <<-EOT
    size = 0 }
  EOT
  name = "\${join("}", ["x"])} # no"
  size = max(
    1,
  ) # kept
  tags = { env = "dev" }
}
module "b" { size = 1 }
`;
  const set = (params) => edited('terraform set-attribute', source, { block: 'module', labels: ['a'], ...params });

  test.each([
    [{ attribute: 'size', value: 2 }, 'max(\n    1,\n  )', '2'],
    [{ attribute: 'tags.env', value: '${x}' }, '"dev"', '"$$${x}"'],
    [{ attribute: 'id', expression: 'var.id' }, '"dev" }\n', '"dev" }\n  id   = var.id\n'],
    [{ labels: ['b'], attribute: 'on', value: [true] }, '{ size = 1 }', '{\n  size = 1\n  on = [true]\n}'],
  ])('set-attribute %j changes that alone', async (params, from, to) => {
    expect(await set(params)).toBe(source.replace(from, to));
  });

  test('an expression cannot add an attribute', async () => {
    await expect(set({ attribute: 'size', expression: '1\nsource = "x"' })).rejects.toThrow(
      'not one Terraform expression',
    );
  });

  test('update-provider goes by source, not by local name', async () => {
    const file = (aws, terraform) => `terraform {
  required_version = "${terraform}"
  required_providers {
    cloud = {
      source  = "registry.terraform.io/hashicorp/aws"
      version = "${aws}"
    }
    aws = { source = "acme/aws", version = "1" }
  }
}`;
    const params = { source: 'hashicorp/aws', version: '~> 6.0', terraformVersion: '>= 1.9', matches: 1 };
    expect(await edited('terraform update-provider', file('5', '1'), params)).toBe(file('~> 6.0', '>= 1.9'));
  });
});

test.each([
  ['joins a rule before its comment', '/a   @x # why\r\n/ab @x\r\n', '/a', '/a   @x @new # why\r\n/ab @x\r\n'],
  ['is not added twice', '/a @NEW\n', '/a', '/a @NEW\n'],
  ['gets a new rule at the end', '# /b c\n/a @x', '/b c', '# /b c\n/a @x\n/b\\ c @new\n'],
  ['of everything goes before the other rules', '# owners\n/a @x\n', '*', '# owners\n* @new\n/a @x\n'],
])('a code owner %s', async (_, source, pattern, result) => {
  expect(await edited('codeowners add-owner', source, { pattern, owner: '@new' })).toBe(result);
});
