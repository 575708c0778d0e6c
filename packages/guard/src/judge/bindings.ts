import { existsSync, readFileSync } from 'node:fs';
import { isKnown, showWord } from '@writ/commands';
import { digest, sha256 } from '@writ/kernel';
import type { GuardAction } from '@writ/runtime';
import type { Context } from './context.ts';
import { type Finding, shownAction } from './finding.ts';

/** The actions to record, each `ask` with what an approval of it is bound to. */
export function withBindings(context: Context, findings: readonly Finding[], call: string): Promise<GuardAction[]> {
  // The rest of such a line can change what is sent, after the guard has looked.
  const isAlone = findings.filter(({ effect }) => effect !== 'read').length === 1;
  return Promise.all(
    findings
      .filter(({ decision, recorded }) => recorded || decision !== 'pass')
      .map((finding) => (finding.decision === 'ask' ? bind(context, finding, call, isAlone) : shownAction(finding))),
  );
}

async function bind({ git, charter }: Context, finding: Finding, call: string, isAlone: boolean): Promise<GuardAction> {
  const { action, effect, resource, approvers, found } = finding;
  const { push, publishes = 'HEAD', boundTo = [], unclear } = found?.classified ?? {};
  const where = found?.command.directory;
  const directory = isKnown(where) ? where : charter.project;
  const elsewhere = found?.command.words
    .filter((_, at, words) => words[at - 1] === '-C')
    .flatMap((word) => ['-C', showWord(word)]);
  const from = push ? (elsewhere ?? []) : [];
  const commit = await git.ask(
    directory,
    ...from,
    'rev-parse',
    '--verify',
    '--quiet',
    '--end-of-options',
    `${publishes}^{commit}`,
  );
  const remotes = push && (await git.ask(directory, ...from, 'config', '--get-regexp', String.raw`^remote\..*url$`));
  const words = found?.command.words.map(showWord);
  const isPlain = resource !== undefined && !unclear;
  const what = { project: charter.project, action, effect, resource, push, remotes, ...(!isPlain && { words }) };
  const once = digest({
    ...what,
    commit,
    approvers,
    files: boundTo.map((file) => (existsSync(file) ? sha256(readFileSync(file)) : null)),
    // A push is all said by its ref and commit. Any other command has values that its resource leaves out.
    spelled: !isAlone || !found ? call : push && isPlain ? null : words,
  });
  return { ...shownAction(finding), commit, binds: { once, ...(finding.widens && { wide: digest(what) }) } };
}
