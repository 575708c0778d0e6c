import { expect, test } from 'vitest';
import { evaluate } from '../src/index.ts';

const commit = (type, scope, breaking, subject) => ({ type, scope, breaking, subject });

test.each([
  ["fromYaml('a: &x {n: 1}\\nb: {<<: *x, on: no}').b", { n: 1, on: 'no' }],
  ["[fromYaml('n: 7').n / 2, fromYaml(''), fromYaml('\\ufeffa: 2001-01-01\\r\\n').a]", [3, null, '2001-01-01']],
  ["'%s: %d of %.1f%%'.format(['%s', 3, 99.25 + 0.01])", '%s: 3 of 99.3%'],
  ["'%b %o %x %X %.1e %f'.format([5, 8, 255, 'é', 1234, 2.0])", '101 10 ff C3A9 1.2e+03 2.000000'],
  ["'%s %s %s %s'.format([[1, 'a'], null, semver('v1.0.0'), timestamp(0)])", '[1,"a"] null 1.0.0 1970-01-01T00:00:00Z'],
  [
    "[semver('1.10.0') > semver('1.9.0'), semver('2.0.0-rc.1') >= '2.0.0', '1.0.0' <= semver('1.0.0')]",
    [true, false, true],
  ],
  ["[semver('v1.0.0+a') == semver('1.0.0'), semver('1.0.0') != '1.0.1', semver('1.0.0') == null]", [true, true, false]],
  ["['1.10.0', 'v1.9.0', '1.10.0-rc.1'].sortBy(v, semver(v))", ['v1.9.0', '1.10.0-rc.1', '1.10.0']],
  ["['major', 'minor', 'patch'].map(part, semver('v1.2.3').bump(part))", ['2.0.0', '1.3.0', '1.2.4']],
  ["'v' + string('2.0.0-rc.1'.bump('prerelease'))", 'v2.0.0-rc.2'],
  ["[semver('1.2.3').minor + 1, semver('1.2.3-rc.1').prerelease, semver('1.2.3+b')]", [3, 'rc.1', '1.2.3+b']],
  ["conventional('Feat(api): add it\\n\\nMore.')", commit('feat', 'api', false, 'add it')],
  ["conventional('fix!: drop it')", commit('fix', null, true, 'drop it')],
  ["conventional('fix: a\\r\\n\\r\\nBREAKING-CHANGE: b')", commit('fix', null, true, 'a')],
  ["conventional('fix: a\\n\\nbreaking change is avoided')", commit('fix', null, false, 'a')],
  ["conventional('Merge branch x\\n\\nfeat: a')", commit(null, null, false, 'Merge branch x')],
  ["conventional('')", commit(null, null, false, '')],
])('%s', (expression, value) => {
  expect(evaluate(expression, {})).toEqual(value);
});

test.each([
  ["fromYaml('a: 1\\nb: c: d')", 'not YAML at line 2'],
  ["fromYaml('a: 1\\n---\\nb: 2')", 'several YAML documents'],
  ["fromYaml('&a [*a]')", 'holds itself'],
  ["'%d'.format([1.5])", '%d does not take a number'],
  ["'%s %s'.format([1])", 'no value left'],
  ["'%s'.format([1, 2])", '1 of its 2 values'],
  ["'100%'.format([])", 'format has no "%"'],
  ["semver('1.2')", '"1.2" is not a version'],
  ["semver('1.2.3') < 2", 'an integer is not a version'],
  ["semver('1.2.3').bump('huge')", 'one of major, minor, patch'],
])('%s is an error', (expression, cause) => {
  expect(() => evaluate(expression, {})).toThrow(cause);
});
