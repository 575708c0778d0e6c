import type { Classified, CommandReply } from '@writ/engine-api';

const NEEDS_LOGIN = 4;
/** A 408 is left out: a proxy may send it after GitHub has had the request. */
const REFUSED =
  /\bHTTP 4(?!08)\d\d\b|^(unknown (shorthand )?(flag|command)|invalid argument|accepts .* arg|Usage: )|^error connecting to |connect: connection refused|no such host|^GraphQL: (Could not resolve to|Resource not accessible)|already exists|is not mergeable/m;

/** Whether what `gh` printed shows that its request never left, or that GitHub turned it down. */
export function ghWroteNothing(_: Classified, { exitCode, stdout, stderr }: CommandReply): boolean {
  // It prints the address of what it has made, also when a later request, such as for labels, fails.
  const hasMade = /^https?:\/\/\S+$/m.test(stdout);
  return exitCode === NEEDS_LOGIN || (REFUSED.test(stderr) && !hasMade);
}
