import { type Classified, withoutLogin } from '@writ/engine-api';
import { shortRef } from './spelling.ts';

export interface Refspec {
  readonly forced: boolean;
  readonly source: string;
  readonly target: string | undefined;
}

export const ALL_TAGS = 'refs/tags/*';
export const FORCED_PUSH = 'a forced push';
export const DELETING_PUSH = 'a push that deletes from the remote';

/** Splits `[+]source[:target]` at its last colon, as git does. */
export function parseRefspec(text: string): Refspec {
  const forced = text.startsWith('+');
  const body = forced ? text.slice(1) : text;
  const colon = body.lastIndexOf(':');
  if (colon < 0) return { forced, source: body, target: undefined };
  return { forced, source: body.slice(0, colon), target: body.slice(colon + 1) };
}

/** Git reads an object name of all zeros as "nothing", like an empty source. */
export function deletes({ source, target }: Refspec): boolean {
  return Boolean(target) && /^(0{40,})?$/.test(source);
}

/** One push as policy sees it, whether it came from the operation or from a command line. */
export function classifyPush(remote: string, text: string, danger?: string): Classified {
  const refspec = parseRefspec(text);
  const detail = deletes(refspec) ? DELETING_PUSH : refspec.forced ? FORCED_PUSH : danger;
  const resource = pushedResource(withoutLogin(remote), refspec.target || refspec.source);
  return {
    operation: 'push',
    ...(resource && { resource }),
    ...(!deletes(refspec) && { publishes: refspec.source || '*' }),
    ...(detail ? { effect: 'destroy', detail } : { effect: 'write' }),
  };
}

/** `HEAD` or a pattern could be any branch. Leaving it unknown makes every rule that restricts a branch apply. */
function pushedResource(remote: string, ref: string): string | undefined {
  if (ref === ALL_TAGS) return `${remote}/${ref}`;
  return /^(HEAD|@|)$|\*|@\{/i.test(ref) ? undefined : `${remote}/${shortRef(ref)}`;
}
