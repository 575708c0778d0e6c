import { defineProvider, type Environment, type Provider } from '@writ/engine-api';
import { gitClassifier } from './classifier.ts';
import { loginCheck } from './login/check.ts';
import { add } from './operations/add.ts';
import { clone } from './operations/clone.ts';
import { commit } from './operations/commit.ts';
import { diff } from './operations/diff.ts';
import { draft } from './operations/draft.ts';
import { fetch } from './operations/fetch.ts';
import { log } from './operations/log.ts';
import { propose } from './operations/propose.ts';
import { push } from './operations/push.ts';
import { pushedHead } from './operations/push-head.ts';
import { status } from './operations/status.ts';
import { switchBranch } from './operations/switch.ts';
import { tag } from './operations/tag.ts';
import { pushedNothing } from './program/refusal.ts';
import { userSettings, VARIABLES } from './program/variables.ts';

/** The `git` operations, and the classifier that lets policy judge any git command line by the same names. */
export const gitProvider: Provider = defineProvider({
  ...gitClassifier,
  operations: [status, log, diff, add, commit, tag, switchBranch, fetch, clone, push, draft, propose],
  resourceIn: pushedHead,
  wroteNothing: pushedNothing,
  secretPaths,
  variables: VARIABLES,
  loginCheck,
  connect: async ({ env }) => ({ env: userSettings(env) }),
});

function secretPaths({ HOME, XDG_CONFIG_HOME = `${HOME}/.config` }: Environment): string[] {
  if (!HOME) return [];
  return [`${HOME}/.ssh`, `${HOME}/.git-credentials`, `${HOME}/.netrc`, `${XDG_CONFIG_HOME}/git/credentials`];
}
