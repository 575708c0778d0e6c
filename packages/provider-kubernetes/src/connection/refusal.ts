import type { Classified, CommandReply } from '@writ/engine-api';

const REFUSED =
  /^Error from server \((Forbidden|Unauthorized|NotFound|Invalid|BadRequest|AlreadyExists|Conflict)\)|^The .* is invalid|^The connection to the server .* was refused|connect: connection refused|no such host|^error: (unknown|You must be logged in|the path|no objects|error (parsing|validating)|the server doesn't have|context .* does not exist)/m;

/** kubectl prints a line for each object that it has changed, so a refusal with no such line changed none. */
export function kubectlWroteNothing(_: Classified, { stdout, stderr }: CommandReply): boolean {
  return REFUSED.test(stderr) && stdout.split('\n').every((line) => line === '' || line.endsWith(' unchanged'));
}
