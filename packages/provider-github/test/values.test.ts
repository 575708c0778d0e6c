import { sha256 } from '@writ/kernel';
import sodium from 'libsodium-wrappers';
import { expect, test } from 'vitest';
import { repo, served, world } from './support/world.ts';

const HOSTILE = '--title "a" \'b\' `c` $(touch x) ${a}\nsecond line';

test('text reaches GitHub and comes back as the same bytes', async () => {
  const github = await world();
  await github.run('issue create', { repo, title: HOSTILE, body: `${HOSTILE}\n\n` });
  expect(await github.run('issue view', { repo, number: 1 })).toMatchObject({ title: HOSTILE, body: `${HOSTILE}\n\n` });
});

test('a name with a slash, a question mark and a hash is one path segment', async () => {
  const github = await served(() => ({ body: {} }));
  await github.run('label get', { repo, name: 'a/b?c#d' });
  await github.run('issues get-label', { repo, name: '../../user' });
  await github.run('repos get-branch', { repo, branch: 'main/protection' });
  expect(github.requests.map(({ path }) => path.replace('/repos/acme/widgets', ''))).toEqual([
    '/labels/a%2Fb%3Fc%23d',
    '/labels/..%2F..%2Fuser',
    '/branches/main%2Fprotection',
  ]);
});

test.each([
  ['label ensure', { repo, name: '..' }, /cannot be part of a path/],
  ['label get', { repo, name: '\ud800' }, /cannot be part of a path/],
  ['repo view', { repo: '../../user' }, /OWNER\/REPO/],
  ['repo delete', { repo: 'acme/..' }, /OWNER\/REPO/],
  ['issue list', { repo: 'acme/..' }, /not a repository/],
  ['repo create', { name: 'acme/x', owner: 'dev' }, /disagree/],
  ['file get', { repo, path: '../../../user' }, /cannot be part of a path/],
  ['file ensure', { repo, path: '/a', content: '' }, /cannot be part of a path/],
  ['repos get-content', { repo, path: 'a/../..' }, /cannot be part of a path/],
  ['repos delete', { repo: 'a/b/c' }, /OWNER\/REPO/],
  ['api', { method: 'GET', path: '/repos/acme/../../user' }, /dot segment/],
  ['api', { method: 'GET', path: '/repos/acme/%2E%2e/x' }, /dot segment/],
  ['api', { method: 'GET', path: '/repos/acme/.\t./x' }, /percent-encoded/],
  ['api', { method: 'DELETE', path: '/repos/acme/widgets#/labels/x' }, /percent-encoded/],
  ['api', { method: 'DELETE', path: '/repos/acme//labels' }, /empty segment/],
  ['api', { method: 'DELETE', path: '/repos/acme/widgets/issues/1/labels/' }, /empty segment/],
  ['api', { method: 'GET', path: 'http://127.0.0.1:9/user' }, /names a server/],
  ['api', { method: 'GET', path: '//127.0.0.1:9/user' }, /names a server/],
  ['api', { method: 'PATCH', path: '/repos/acme/widgets', has_wiki: 'maybe' }, /has_wiki must be of type boolean/],
  ['graphql', { document: '{ viewer' }, /not GraphQL/],
])('%s refuses %j and sends nothing', async (name, params, message) => {
  const github = await served(() => ({ body: {} }));
  await expect(github.run(name, params)).rejects.toThrow(message);
  expect(github.requests).toEqual([]);
});

test('a binary file keeps its bytes, and putting the same bytes again makes no commit', async () => {
  const github = await world();
  const file = { repo, path: 'logo.png', content: Buffer.from([0xff, 0, 0xfe]).toString('base64'), encoding: 'base64' };
  await github.run('file put', file);
  expect(await github.run('file get', { repo, path: file.path })).toMatchObject({
    content: '/wD+',
    encoding: 'base64',
  });
  expect(await github.run('file put', file)).toMatchObject({ commit: null });
  await expect(github.run('file put', { ...file, content: 'not base64!' })).rejects.toThrow('not base64');
  await expect(github.run('file put', { ...file, sha: 'old' })).rejects.toMatchObject({ code: 'conflict' });
  expect(github.writes()).toHaveLength(1);
});

test('5 MB of multibyte text is read whole, through the blob route', async () => {
  const text = `\ufeff${'é𝄞\n'.repeat(750_000)}`;
  const github = await served(({ path }) => ({
    body: path.endsWith('/git/blobs/abc')
      ? { content: Buffer.from(text).toString('base64') }
      : { type: 'file', sha: 'abc', encoding: 'none', content: '' },
  }));
  expect(sha256((await github.run('file get', { repo, path: 'big.txt' })).content)).toBe(sha256(text));
});

test('a secret is sealed so that libsodium opens it, and is in no diff or output', async () => {
  await sodium.ready;
  const { publicKey, privateKey } = sodium.crypto_box_keypair();
  const github = await served(() => ({ body: { key_id: 'k', key: Buffer.from(publicKey).toString('base64') } }));
  const step = await github.begin('secret ensure', { repo, name: 'key', value: 'hünter2' });
  expect(JSON.stringify([await step.preview(), await step.perform(), github.requests])).not.toContain('nter2');
  const sealed = Buffer.from(github.requests.at(-1).body.encrypted_value, 'base64');
  expect(sodium.crypto_box_seal_open(sealed, publicKey, privateKey, 'text')).toBe('hünter2');
});

test('api converts text by the types of the route, and text never brings fields of its own', async () => {
  const github = await served(() => ({ body: {} }));
  const path = '/repos/acme/widgets';
  await github.run('api', { method: 'patch', path, has_wiki: 'false', description: '007', unknown: '1' });
  await github.run('api', { method: 'POST', path: `${path}/issues`, body: '{"title":"x"}', labels: 'a,b' });
  await github.run('api', { method: 'POST', path: `${path}/issues/1/comments`, body: '{"a":1}' });
  await github.run('api', { method: 'PUT', path: `${path}/topics`, body: '{"names":["a"]}' });
  await github.run('api', { method: 'DELETE', path: `${path}/contents/a`, message: 'Drop', sha: '1' });
  await github.run('api', { method: 'GET', path: 'search/code?sort=indexed', q: 'a&b=c', query: { page: 2 } });
  expect(github.requests.map(({ body }) => body)).toEqual([
    { has_wiki: false, description: '007', unknown: '1' },
    { body: '{"title":"x"}', labels: ['a', 'b'] },
    { body: '{"a":1}' },
    { names: ['a'] },
    { message: 'Drop', sha: '1' },
    '',
  ]);
  expect(github.requests.at(-1).query).toEqual({ sort: 'indexed', q: 'a&b=c', page: '2' });
});

test('graphql converts text by the types that the document declares', async () => {
  const github = await served(() => ({ body: { data: { ok: true } } }));
  const document = 'query($n: Int!, $s: String, $ids: [ID!], $b: Boolean) { viewer { login } }';
  expect(await github.run('graphql', { document, n: '5', s: '5', ids: '1,2', variables: { b: true } })).toEqual({
    ok: true,
  });
  expect(github.requests[0].body.variables).toEqual({ n: 5, s: '5', ids: ['1', '2'], b: true });
});
