// What Writ's own packages share. It is no part of the API, and may change in any release.

export { emptyPush, httpOrigin, isLoginFailure } from './git-login.ts';
export { describeLeaks, secretsRefusal } from './leaks.ts';
export { lineTest } from './log-lines.ts';
export { TRANSPORTS } from './transports.ts';
export { nextLink, segment } from './urls.ts';
