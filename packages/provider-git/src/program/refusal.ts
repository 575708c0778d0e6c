import type { Classified, CommandReply } from '@writ/engine-api';

/** Git stopped before it sent anything, or the remote turned a ref down. */
const REFUSED =
  /^ ! \[(remote )?rejected\]|^!\t|^error: (src refspec|unknown (option|switch))|^usage: git|^fatal: (not a git repository|No configured push destination|The current branch|You are not currently on a branch|Authentication failed|could not read (Username|Password)|repository '.*' not found|.* does not appear to be a git repository)|Could not resolve host|Failed to connect to|Connection refused|Permission denied \(|The requested URL returned error: 4\d\d/m;
/** The line that git prints for a ref that it did move. */
const MOVED = /^ [ +*-] \S.* -> |^ - \[deleted\]|^[ +*-]\t/m;

/** Only a push writes to a remote, and one that failed may still have moved a ref there. */
export function pushedNothing({ operation }: Classified, { stdout, stderr }: CommandReply): boolean {
  if (!/^(push|send-pack|lfs push)$/.test(operation)) return true;
  const said = `${stderr}\n${stdout}`;
  const isHookRefusal = /^error: failed to push some refs/m.test(said) && !/^(To |fatal: |error: RPC)/m.test(said);
  return (REFUSED.test(said) || isHookRefusal) && !MOVED.test(said);
}
