import { tightens } from '@writ/charter/internal';
import { readShown } from '@writ/runtime';
import { pinnedCharter } from '@writ/runtime/internal';
import type { Envelope } from '../api/replies.ts';
import type { Caller } from '../api/requests.ts';
import type { Assembly } from '../assembly/assembly.ts';
import { findRun } from '../runs/lookup.ts';

type Request = Caller & { readonly run?: string };
type Call = (request: Request, ...rest: unknown[]) => Promise<Envelope<unknown>>;

/** The calls for which it matters who makes them. */
const ACTING = new Set('plan run resume continue undo cancel approve reject resolve checkPolicy add update'.split(' '));

/** The same calls, made as an agent where a coding agent's shell started this process and edition 2 holds. */
export function asShellUser<Calls extends object>(assembly: Assembly, calls: Calls): Calls {
  const { agentShell, served } = assembly;
  if (!agentShell || served) return calls;
  const hint = `This is a coding agent's shell, as ${agentShell} shows. Ask a person to do it in their own terminal.`;
  const wrap =
    (call: Call): Call =>
    async (request, ...rest) => {
      if (request.actor || !(await isEdition2(assembly, request))) return call(request, ...rest);
      const reply = await call({ by: assembly.user(), ...request, actor: 'agent' }, ...rest);
      return reply.error?.message.startsWith('an agent cannot')
        ? ({ ...reply, error: { ...reply.error, hint } } as typeof reply)
        : reply;
    };
  return Object.fromEntries(
    Object.entries(calls).map(([name, call]) => [name, ACTING.has(name) ? wrap(call) : call]),
  ) as Calls;
}

/** A run keeps the edition that it began with, and a floor's holds for every run. */
async function isEdition2(assembly: Assembly, { run }: Request): Promise<boolean> {
  if (run === undefined) return tightens((await assembly.project()).charter);
  const { id, project } = await findRun(assembly, run);
  if (tightens(pinnedCharter((await readShown(await assembly.store(), id)).start))) return true;
  // A charter that cannot be read is for the call itself to report, or to do without.
  const today = await assembly.project(project).catch(() => undefined);
  return today?.charter.policy.floors?.some(({ edition }) => edition === 2) ?? false;
}
