import { WritError } from '@writ/kernel';
import type { Leak } from './workspace.ts';

const MOST_LEAKS = 10;

export function describeLeaks(leaks: readonly Leak[]): string {
  const each = leaks.slice(0, MOST_LEAKS).map(({ path, secret, commit }) => {
    return `${path ?? 'the message'}${commit ? ` of ${path ? 'commit ' : ''}${commit.slice(0, 10)}` : ''} holds the secret ${secret}`;
  });
  return each.join('; ') + (leaks.length > MOST_LEAKS ? `; and ${leaks.length - MOST_LEAKS} more` : '');
}

/** The error for something that is not done because of these secrets, which are listed from the newest commit back. */
export function secretsRefusal(what: string, leaks: readonly Leak[], directory = 'the worktree'): WritError {
  const oldest = leaks.findLast(({ commit, path }) => commit && path)?.commit?.slice(0, 10);
  const remove = `Delete the file in ${directory}, and resume. For later runs, delete it in a step or list it in .gitignore.`;
  const undo = `Deleting the file leaves it in that commit. In ${directory}, run "git reset ${oldest}^", take the secret out, and resume.`;
  const reword = `In ${directory}, write that commit or tag again without the secret, and resume.`;
  const hint = oldest ? undo : leaks.some(({ path }) => path) ? remove : reword;
  return new WritError('denied', `${what} is refused: ${describeLeaks(leaks)}`, { hint });
}
