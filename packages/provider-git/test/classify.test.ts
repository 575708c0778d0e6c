import { expect, test } from 'vitest';
import { classify } from './harness.ts';

const lines = (text) => text.trim().split(/\s*[|\n]\s*/);
const effects = (line) => [...new Set(classify(line).map(({ effect }) => effect))];

test.each(
  lines(`
    -C x push -f | push origin +main | push origin :main | -c alias.x=push x | push --force-w origin main | push -uf origin
    push origin main --del | push --mirror | push --pru origin | push -o -- -f | push --force --no-force | push --novel
    push --receive-pack=x origin | push --ex x origin | push ext::x main | send-pack origin main | push origin -- +main
    -c remote.origin.push=+main push | -c Remote.origin.Mirror push | -c core.sshCommand=x fetch | -c include.path=x log
    --config-env=core.pager=X log | --exec-path=x status | -c core.fsmonitor=x status | --novel status | -p log
    reset --hard | reset --ha HEAD~ | clean -fd | clean -n --no-dry-run -f | clean -e -n -f | rm -rf a | mv -f a b
    branch -D a | branch -d a | branch -f a b | branch -M a | tag -d v1 | tag -af v1 -m x | update-ref -d a
    checkout -f main | checkout -- a | checkout main a | checkout . | checkout src | checkout -B a | restore a
    restore -SW a | switch -C a | switch --discard a | stash drop | stash clear | reflog expire --all | gc --prune=now
    log --output=x | diff --outp x | log -S -- --output=x | show --ext-diff | grep -nOx a | archive -o x HEAD
    ls-remote --upload-pack=x origin | fetch --upl=x | fetch origin +main:main | pull -f | clone -u x a | clone -c a=b a
    rebase -x x | rebase -ix x | bisect run x | submodule foreach x | worktree remove -f a | remote remove origin
    remote add --mirror=push a b | remote set-url origin x | config alias.x push | config alias.x --get | config -e
    config set core.pager x | config -f x user.name a | notes --ref x remove | co | constructor | filter-branch`),
)('git %s is destroy', (line) => {
  expect(effects(line)).toEqual(['destroy']);
});

test.each(
  lines(`
    push origin hot-fixes | push | push -u origin HEAD | push --follow-tags | push -o -f origin | push -of origin a+b
    push origin : | push --no-verify --force-if-includes | -c user.name=a commit -m --force | add -A | reset HEAD~
    checkout -b a | checkout main -- | checkout - | switch -c fix | restore --staged a | branch a | tag -m -f v1
    branch --list --no-list a | stash | stash -m list | stash pop | fetch -p origin +main:refs/remotes/origin/main
    pull --rebase | clone --depth 1 a | merge --no-ff a | rebase main | config user.name a | remote add a b | rm a`),
)('git %s is a write', (line) => {
  expect(effects(line)).toEqual(['write']);
});

test.each(
  lines(`
    status -sb | --no-pager -C x log --oneline -5 | -c color.ui=never diff --output-indicator-new=x | --version | branch
    branch -avv | branch --contains a | branch --list a | tag | tag -l v1 | clean -nd | stash list | remote -v | reflog -5
    push --dry-run -f | push -f --help | reset -h | lfs ls-files
    config user.name | config --get-regexp a b | config get a | grep -o a | ls-remote origin | worktree list`),
)('git %s is a read', (line) => {
  expect(effects(line)).toEqual(['read']);
});

test.each([
  ['push origin a:refs/heads/b heads/c', ['origin/b', 'origin/c']],
  ['push --tags up tag v1', ['up/v1', 'up/refs/tags/*']],
  ['push https://me:token@example.com/a main', ['https://example.com/a/main']],
  ['push origin', [undefined]],
  ['push origin @', [undefined]],
  ['push --all origin', [undefined]],
])('git %s pushes to %j', (line, resources) => {
  expect(classify(line).map(({ operation, resource }) => [operation, resource])).toEqual(
    resources.map((each) => ['push', each]),
  );
});

test('other spellings get the names of the operations', () => {
  expect(classify('stage a')).toMatchObject([{ operation: 'add' }]);
  expect(classify('checkout -b a')).toMatchObject([{ operation: 'switch', resource: 'a', aliases: ['checkout'] }]);
  expect(classify('pull up')).toMatchObject([{ resource: 'up', aliases: ['fetch', 'merge'] }]);
  expect(classify('-c core.sshCommand=x push')).toMatchObject([
    { operation: 'push', detail: expect.stringContaining('sshCommand') },
  ]);
});
