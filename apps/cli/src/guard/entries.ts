import type { Guard } from '@writ/guard';
import type { Reply } from '../frame/command.ts';
import { usageError } from '../frame/parse.ts';
import { reply } from '../frame/reply.ts';
import { count, indent, lines, oneLine } from '../terminal/layout.ts';
import { dim, green, yellow } from '../terminal/style.ts';
import { askGuard, failing } from './open.ts';

type Answer = Parameters<Guard['approve']>[0];

export const SCOPE_FLAGS = {
  session: { help: "For the guard: approve the action on that resource for the rest of the agent's session" },
  always: { help: 'For the guard: approve it in this project until it is rejected' },
} as const;

/** Whether an id is one of the guard's, and not a run's. */
export const isEntryId = (id: string): boolean => id.startsWith('g-');

export function scopeOf({ session, always }: Readonly<Record<string, unknown>>, id: string): Answer['scope'] {
  if (session && always) throw usageError('give either --session or --always', 'approve');
  const scope = session ? 'session' : always ? 'always' : undefined;
  if (scope && !isEntryId(id))
    throw usageError(`--${scope} is for a call that the guard holds, whose id starts with g-`, 'approve');
  return scope;
}

export async function answerEntry(kind: 'approve' | 'reject', request: Answer): Promise<Reply> {
  const envelope = await askGuard((guard) => guard[kind](request));
  const isShort = envelope.data?.answer === 'waiting';
  return reply(
    isShort ? failing(envelope, 'waiting', 'your approval is recorded, and the rule wants more') : envelope,
    (entry) => {
      const { id, call, actions, answer, scope = 'once' } = entry;
      const asked = actions.filter(({ decision }) => decision === 'ask');
      const next = {
        once: 'The agent can now make this call once.',
        session: `It passes for the rest of that session. To end that: writ reject ${id}`,
        always: `It passes in this project from now on. To end that: writ reject ${id}`,
      };
      return lines(
        `${answer === 'approved' ? green('✓') : yellow('◆')} ${answer}  ${oneLine(call)}`,
        ...asked.map(({ reason, commit }) =>
          indent(dim(oneLine(`${reason}${commit ? `, at commit ${commit.slice(0, 12)}` : ''}`))),
        ),
        answer === 'approved' && next[scope],
      );
    },
  );
}

export async function undoEntry(id: string, dryRun: boolean): Promise<Reply> {
  const envelope = await askGuard((guard) => guard.undo({ id, dryRun }));
  const leftOver = envelope.data?.left.length;
  const failed =
    leftOver &&
    failing(
      envelope,
      'conflict',
      `${count(leftOver, 'thing')} cannot be restored`,
      'Move the newer work aside, and undo again.',
    );
  return reply(failed || envelope, ({ undone, left }) =>
    lines(
      ...undone.map(({ what }) => `${green('✓')} ${dryRun ? 'would restore' : 'restored'} ${oneLine(what)}`),
      ...left.map(({ what, reason }) => `${yellow('◆')} left ${oneLine(`${what}: ${reason}`)}`),
      undone.length + left.length === 0 && 'Nothing is missing, or it was restored before.',
    ),
  );
}
