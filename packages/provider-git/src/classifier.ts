import type { Provider } from '@writ/engine-api';
import { classifyGit } from './classify/command-line.ts';

const USES_HISTORY =
  'tag push log switch branch merge rebase pull cherry-pick revert am describe show shortlog rev-parse rev-list archive bundle format-patch';

/** As much of the provider as it takes to judge a command line. It loads no operation. Only for Writ's own packages. */
export const gitClassifier: Provider = {
  name: 'git',
  summary: 'Read, commit, tag and push in a git repository',
  resourceForm: (action) => (action === 'push' ? { name: 'REMOTE/NAME', fewestParts: 2 } : undefined),
  programs: { git: classifyGit },
  history: { commit: 'commits', ...Object.fromEntries(USES_HISTORY.split(' ').map((name) => [name, 'uses'])) },
  steeringVariables: /^(GIT_(?!AUTHOR_|COMMITTER_|TERMINAL_PROMPT$)|SSH_ASKPASS|EDITOR$|VISUAL$|PAGER$)/i,
  operations: [],
};
