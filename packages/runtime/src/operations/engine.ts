import type { EngineContext, FileRequest, OperationContext } from '@writ/engine-api';
import { sha256 } from '@writ/kernel';
import { environmentFor } from '../classify/claims.ts';
import { denial, pathVerdict, verdictOn } from '../classify/verdict.ts';
import type { Facts } from '../model/action.ts';
import { confineAction } from '../sandbox/confine.ts';
import { openLog } from './log.ts';
import { overlaid } from './overlay.ts';
import type { Resolved } from './resolve.ts';
import { unreadableReply } from './shapes.ts';
import { noteWritten } from './written.ts';

/** Calls one of an operation's functions, with `call` bound to the engine of the operation's transport. */
export async function withEngine<T>(
  action: Resolved,
  facts: Facts,
  use: (context: OperationContext) => Promise<T>,
): Promise<T> {
  const { step, place, provider, operation } = action;
  const { run, node, cancel, deadline } = step;
  const log = openLog(step);
  const confinement = confineAction(run, place, operation, action.judgement.contained);
  const context: EngineContext = {
    cwd: place.directory,
    ...confinement,
    env: { ...action.judgement.accounts, ...confinement.env, ...environmentFor(run.parts, action.judgement.program) },
    signal: deadline,
    cancel,
    timeoutMs: node.item.timeoutMs,
    connection: await run.credentials.connect(provider, action.params),
    log: log.write,
    onSpawn: (group) => run.record({ type: 'step.spawned', step: node.path, group }),
    checkPath(path, access) {
      const verdict = pathVerdict(run.classifier, place.directory, path, access);
      if (verdict.decision !== 'allow') throw denial(action.record.action, verdict);
    },
    checkRedirect({ host, href }) {
      // A platform may send a reader on to its own storage. Its credential does not follow.
      if (context.connection.rest) return;
      const { action: name, effect, actor } = action.record;
      const params = { ...action.params, url: href };
      const resource = operation.resource?.(params);
      const verdict = verdictOn(run.classifier, { name, effect, actor, raw: true, host, resource, params });
      if (verdict.decision === 'deny') throw denial(`the redirect to ${host}`, verdict);
    },
  };
  const engine = run.parts.engines[operation.transport].bind(context) as (request: unknown) => Promise<unknown>;
  const send = action.overlay ? (overlaid(action.overlay, engine, context) as typeof engine) : engine;
  let last: { reply: unknown } | undefined;
  const call = async (request: unknown) => {
    last = { reply: await send(request) };
    if (operation.transport === 'file') noteWritten(step, request as FileRequest);
    return last.reply;
  };
  try {
    return await use({
      call: call as OperationContext['call'],
      key: markerOf(run.id, action.key),
      sleep: (ms) => run.parts.clock.sleep(ms, AbortSignal.any([cancel, deadline])),
      gitLogins: run.credentials.gitLogins,
      mask: (text) => run.credentials.secrets.mask(text),
      pinned: facts.pinned,
      before: facts.before,
    });
  } catch (error) {
    throw last && error instanceof TypeError ? unreadableReply(action.record.operation, last.reply, error) : error;
  } finally {
    log.close();
  }
}

/** What an operation knows as its write's `key`. */
export const markerOf = (run: string, key: string): string => sha256(`${run} ${key}`).slice(0, 32);
