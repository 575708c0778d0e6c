import { join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { withRelease } from '../../../scripts/changelog.ts';
import { libraries } from '../../../scripts/libraries.ts';
import { ROOT, read } from '../src/files.ts';

const changeset = (bump, text) => `---\n"@writ/cli": ${bump}\n---\n\n${text}\n`;

test('changesets become one section above the earlier ones, sorted by heading', () => {
  const changesets = [
    changeset('patch', 'A fix.').replaceAll('\n', '\r\n'),
    changeset('minor', 'A feature.\n\nMore of it.\n\n### Upgrading\n\nDo this first.'),
    changeset('minor', '### Fixed\n\nAnother fix.'),
  ];
  expect(withRelease('# Changelog\n\n## 1.0.0\n\nThe first.\n', '1.1.0', changesets).split('\n\n')).toEqual([
    '# Changelog',
    '## 1.1.0',
    ...['### Upgrading', 'Do this first.'],
    ...['### Added', 'A feature.', 'More of it.'],
    ...['### Fixed', 'A fix.', 'Another fix.'],
    ...['## 1.0.0', 'The first.\n'],
  ]);
});

test('an unknown heading is refused, since its text would be lost', () => {
  expect(() => withRelease('', '1.1.0', [changeset('minor', '### Removed\n\nIt.')])).toThrow('Use one of: Upgrading');
});

test('every package has the version that the changelog starts with, and a complete manifest', () => {
  const [, version] = /^## (.+)/m.exec(read('CHANGELOG.md'));
  expect(JSON.parse(read('package.json')).version).toBe(version);
  for (const folder of [join(ROOT, 'apps/cli'), ...libraries().map(({ folder }) => folder)]) {
    expect(JSON.parse(read(relative(ROOT, join(folder, 'package.json')))), folder).toMatchObject({
      version,
      description: expect.any(String),
      keywords: expect.arrayContaining(['writ']),
      license: 'MIT',
      engines: { node: expect.any(String) },
      files: ['dist'],
      publishConfig: { access: 'public' },
    });
  }
});
