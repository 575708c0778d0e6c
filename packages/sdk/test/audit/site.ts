import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { addRemote, repository } from '@writ/testbed';
import { project } from '../project.ts';

const CHARTER = `
policy:
  programs: [test, seq]
  rules:
    - {ask: git push}
    - {ask: files write, resource: asked/*}
    - {deny: files write, resource: barred/*}`;

const RELEASE = `
gates: {present: {run: test -f notes.txt}}
steps:
  - {id: consent, approve: Release?}
  - {provider: files, args: write notes.txt, with: {content: "first\\n"}}
  - {provider: files, args: append notes.txt, with: {content: "second\\n"}}
  - {provider: git, args: add notes.txt}
  - {provider: git, args: commit message=Notes}
  - {id: check, gate: present}
  - {id: push, provider: git, args: push}`;

/** A repository with a remote, and a way to change its store behind Writ's back. */
export function site(files = {}, options = {}) {
  const dir = repository({ 'writ.yaml': CHARTER, ...files });
  const remote = addRemote(dir);
  const identity = { GIT_AUTHOR_NAME: 'T', GIT_COMMITTER_NAME: 'T', EMAIL: 'test@example.com' };
  const opened = project(dir, { ...options, env: { ...identity, ...options.env } });
  const { writ, env, run } = opened;
  return {
    ...opened,
    remote,
    write: (path, more = {}) => writ.run({ operation: 'files write', with: { path, content: 'x' }, ...more }),
    find: async (request = {}) => (await writ.audit.search(request)).data.entries,
    async release() {
      await run(RELEASE, {}, { by: 'starter' });
      await writ.approve({ run: 'last', by: 'owner' });
      return (await writ.approve({ run: 'last', by: 'reviewer', note: 'fine' })).data;
    },
    tamper(sql) {
      const database = new DatabaseSync(join(env.WRIT_HOME, 'writ.db'));
      database.exec(sql);
      database.close();
    },
  };
}

export const statementOf = ({ payload }) => JSON.parse(Buffer.from(payload, 'base64').toString());
