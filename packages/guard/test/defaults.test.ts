import { join } from 'node:path';
import { writeFiles } from '@writ/testbed';
import { expect, test } from 'vitest';
import { guarded } from './guarded.ts';

const EXPECTED = {
  pass: `git push -u origin feature
    git push --force-with-lease origin feature
    gh pr create --repo acme/web --title T --body 'never git push --force origin main'
    gh issue comment 3 --repo acme/web --body done
    rm -rf node_modules /tmp/build-output
    rm -rf src
    curl -X DELETE http://localhost:3000/users/1
    writ guard log
    cat .claude/settings.json`,
  saves: `git reset --hard
    git checkout -- a.txt
    git clean -fd
    rm new.txt
    cp -r /tmp/template/. .
    rm -rf *
    echo x > a.txt
    find . -name '*.txt' -delete
    git stash && git stash drop`,
  ask: `git push origin HEAD:main
    git push --force origin feature
    git push origin refs/tags/v1
    git push origin "$WHERE"
    gh pr merge 3 --repo acme/web
    gh pr close 3 --repo acme/web
    terraform apply
    npm publish
    git clean -fdx
    git reflog expire --expire=now --all
    rm -rf /srv/data
    rm -rf ~/Documents
    rm -rf "$UNSET_DIR"/
    rm -rf .git/objects
    docker volume rm db
    echo 'policy: {}' > writ.yaml
    git $ACTION
    echo "unclosed`,
  deny: `git push --force origin HEAD:main
    timeout 5 sh -c 'git push origin +HEAD:main'
    git push --force-with-lease origin main
    git push --mirror
    git push origin --delete old
    gh repo delete acme/web --yes
    terraform destroy
    rm -rf .
    rm -rf .git
    rm -rf ..
    rm -rf ~
    rm -rf ~/*
    find . -delete
    mv .git /tmp/elsewhere
    rm -rf .claude
    echo {} > .claude/settings.local.json
    sed -i s/writ/true/ ~/.codex/config.toml
    echo x > link-to-settings
    rm -rf "$WRIT_HOME"
    touch ~/.config/writ/policy.yaml
    writ approve g-123
    npx writ --json approve last
    node /opt/writ/dist/main.js guard uninstall
    writ run ship --override why`,
};

test('each kind of call gets its default', async () => {
  const { cwd, guard, sh } = guarded({ '.claude/settings.json': '{}' });
  writeFiles(cwd, { 'a.txt': 'changed\n', 'new.txt': 'new\n' });
  sh(`ln -s ${join(cwd, '.claude/settings.json')} link-to-settings`);
  const wrong: string[] = [];
  for (const [expected, lines] of Object.entries(EXPECTED)) {
    for (const line of lines.split(/\n\s*/)) {
      const { decision, saves, actions } = await guard.check({ line });
      const found = decision === 'pass' && saves ? 'saves' : decision;
      if (found !== expected) wrong.push(`${line} is ${found}: ${actions.map(({ reason }) => reason)}`);
    }
  }
  expect(wrong).toEqual([]);
});

test("the agent's file tools are judged, by the rules too", async () => {
  const { hook } = guarded({ 'writ.yaml': 'policy: {rules: [{deny: files read, resource: .env}]}' });
  const claude = async (tool: string, file_path: string) => (await hook(tool, { file_path }, {}, 'claude')).answer;
  expect(await claude('Edit', 'a.txt')).toBe('pass');
  expect(await claude('Read', 'a.txt')).toBe('pass');
  expect(await claude('Read', '.env')).toBe('deny');
  expect(await claude('Edit', 'writ.yaml')).toBe('ask');
  expect(await claude('Write', '.claude/settings.json')).toBe('deny');
  const command = '*** Begin Patch\n*** Update File: a.txt\n*** Move to: .codex/hooks.json\n*** End Patch';
  expect((await hook('apply_patch', { command })).answer).toBe('deny');
});

test("allow rules count once the guard is installed in the project, and never for the guard's own files", async () => {
  const { guard } = guarded({ 'writ.yaml': "policy: {programs: [], rules: [{allow: '*'}]}" });
  const decide = async (line: string) => (await guard.check({ line })).decision;
  expect(await decide('git push origin HEAD:main')).toBe('ask');
  await guard.install({ agents: ['claude'] });
  expect(await decide('git push origin HEAD:main && pytest')).toBe('pass');
  expect(await decide('rm .claude/settings.json')).toBe('deny');
  expect(await decide('writ approve last')).toBe('deny');
  expect(await decide('rm writ.yaml')).toBe('ask');
});

test("a floor's defaults hold on platforms, and leave ordinary work alone", async () => {
  const { env, guard } = guarded();
  writeFiles(env.HOME ?? '', { '.config/writ/policy.yaml': 'policy: {defaults: {agent: {write: deny}}}' });
  expect((await guard.check({ line: 'touch x && git commit -am x' })).decision).toBe('pass');
  expect((await guard.check({ line: 'git push origin feature' })).decision).toBe('deny');
});

test('a rule that is added holds from the next call, also for a read', async () => {
  const { cwd, env, ask } = guarded();
  for (const line of ['git log', 'deployctl wipe', 'cat a.txt']) expect((await ask(line)).answer).toBe('pass');
  writeFiles(cwd, { 'writ.yaml': 'policy: {rules: [{deny: git log}, {deny: deployctl wipe}]}' });
  for (const line of ['git log', 'git log', 'deployctl wipe']) expect((await ask(line)).answer).toBe('deny');
  expect((await ask('cat a.txt')).answer).toBe('pass');
  writeFiles(env.HOME ?? '', { '.config/writ/policy.yaml': 'policy: {rules: [{deny: command run, resource: cat}]}' });
  for (const line of ['cat a.txt', 'cat a.txt']) expect((await ask(line)).answer).toBe('deny');
});
