import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import type { CommandReply, Preview, Probe } from '@writ/engine-api';
import { TRANSPORTS } from '@writ/engine-api/internal';
import type { Json, JsonObject } from '@writ/kernel';
import { hasCode, toErrorData, WritError } from '@writ/kernel';
import type { Judgement } from '../classify/classify.ts';
import type { Action, Approval, Facts, Prober, Recovery } from '../model/action.ts';
import type { Step } from '../model/context.ts';
import type { Intent } from '../model/state/state.ts';
import { learnFromAction } from '../secrets/notice.ts';
import { asJson } from './as-json.ts';
import { withEngine } from './engine.ts';
import type { OperationRequest, Resolved } from './resolve.ts';
import { actionKey, resolveOperation } from './resolve.ts';
import { notSent, reuseOrAsk } from './reuse.ts';
import { checkFinding } from './shapes.ts';
import { undoFactsOf } from './undo-facts.ts';

const PROBE_TIMEOUT_MS = 60_000;

/** Performs an operation through the lifecycle. A write that has succeeded before gives its recorded output. */
export async function act(step: Step, request: OperationRequest): Promise<Json> {
  const { written } = step.run.state;
  const key = actionKey(step, request.name);
  if (!request.fresh && written.has(key)) return written.get(key) ?? null;
  return step.run.govern(actionOf(await resolveOperation(step, request)));
}

/** An operation's row, in the terms of the lifecycle. */
export function actionOf(resolved: Resolved): Action {
  const { step, key, record, judgement, operation, params, idempotent, around } = resolved;
  const { node, cancel, deadline } = step;
  const { recovery } = operation;
  const perform = async (facts: Facts) =>
    outputOf(resolved, await withEngine(resolved, facts, (context) => operation.perform(params, context)));
  const read: Action = {
    node,
    cancel,
    deadline,
    record,
    verdict: judgement,
    around: around && ((proceed) => around(judgement, proceed)),
    approval: (pinned) => approvalOf(resolved, pinned),
    contained: judgement.contained && resolved.place.tree.kind !== 'checkout',
    unplanned: resolved.actor !== undefined,
    perform,
  };
  if (judgement.effect === 'read' && !step.run.state.unsettled.has(key)) return read;

  const probe = typeof recovery === 'object' ? recovery : undefined;
  return {
    ...read,
    key,
    idempotent,
    recovery: resolved.disposable ? 'disposable' : probe ? proberOf(resolved, probe) : (recovery as Recovery),
    prepare: () => prepareWrite(resolved),
    async before(facts) {
      if (judgement.contained) await resolved.place.distrust?.();
      await step.run.credentials.connect(resolved.provider, params);
      return probe?.before && withEngine(resolved, facts, async (context) => probe.before?.(params, context));
    },
    undoFacts: (facts) => undoFactsOf(resolved, facts),
    async perform(facts) {
      const output = await perform(facts);
      await resolved.keep?.();
      return output;
    },
    mayHaveWritten: (error) => mayHaveWritten(judgement, error),
  };
}

/** A write that would change nothing becomes a read. Any other is pinned. */
async function prepareWrite(resolved: Resolved): Promise<Partial<Action>> {
  const { operation, record, judgement } = resolved;
  if (resolved.fresh && !resolved.idempotent && judgement.effect !== 'read') {
    const hint = 'If it is safe to repeat, say "idempotent: true".';
    throw new WritError('invalid', `only a read can be repeated, and ${judgement.action} may write`, { hint });
  }
  const preview = operation.ensures ? await previewOf(resolved) : undefined;
  if (preview?.changes.length === 0) return notSent(record, () => outputOf(resolved, preview.output));
  const pinned = await pinOf(resolved);
  const endpoint = await endpointOf(resolved);
  return {
    pinned,
    endpoint,
    approval: () => approvalOf(resolved, pinned, async () => preview ?? previewOf(resolved)),
    ...reuseOrAsk(resolved, { endpoint, pinned }),
  };
}

async function endpointOf({ step, provider, params, record }: Resolved): Promise<string | undefined> {
  const connection = await step.run.credentials.connect(provider, params);
  return connection[TRANSPORTS[record.transport].endpoint]?.url;
}

export async function pinOf(resolved: Resolved): Promise<JsonObject | undefined> {
  const { pin } = resolved.operation;
  return pin && withEngine(resolved, {}, (context) => pin(resolved.params, context));
}

export async function previewOf(resolved: Resolved): Promise<Preview | undefined> {
  const { preview } = resolved.operation;
  return preview && withEngine(resolved, {}, (context) => preview(resolved.params, context));
}

export async function approvalOf(
  resolved: Resolved,
  pinned: JsonObject | undefined,
  preview?: () => Promise<Preview | undefined>,
): Promise<Approval> {
  const { record, key, judgement } = resolved;
  const endpoint = await endpointOf(resolved);
  const files = judgement.boundTo?.length ? await Promise.all(judgement.boundTo.map(hashOfFile)) : undefined;
  return {
    boundTo: { key, action: record.action, params: record.params, endpoint, pinned, ...(files && { files }) },
    show: async () => ({
      ...record,
      key,
      endpoint,
      pinned,
      changes: (await preview?.())?.changes,
      details: await detailsOf(resolved, pinned),
      undo: resolved.operation.undo?.summary,
    }),
  };
}

/** They only inform, so a failure to find them is shown in their place. */
async function detailsOf(resolved: Resolved, pinned: JsonObject | undefined) {
  const { details } = resolved.operation;
  const finding = details && withEngine(resolved, { pinned }, (context) => details(resolved.params, context));
  const found = await finding?.catch((error) => ({ 'details could not be read': [toErrorData(error).message] }));
  const shown = Object.entries(found ?? {}).filter(([, lines]) => lines.length > 0);
  return shown.length > 0 ? Object.fromEntries(shown) : undefined;
}

/** Null for a file that cannot be read, which the program will report. */
function hashOfFile(path: string): Promise<string | null> {
  return readFile(path).then(
    (bytes) => createHash('sha256').update(bytes).digest('hex'),
    () => null,
  );
}

function proberOf(resolved: Resolved, probe: Probe): Prober {
  const { rejectsDuplicates, settleMs } = probe;
  async function find(intent: Intent): ReturnType<Prober['find']> {
    // The step's own signals may already be aborted.
    const deadline = AbortSignal.timeout(PROBE_TIMEOUT_MS);
    const asking = { ...resolved, params: intent.params, step: { ...resolved.step, cancel: deadline, deadline } };
    try {
      const found = await withEngine(asking, intent, (context) => probe.find(intent.params, context));
      const finding = checkFinding(resolved.record.operation, found);
      return finding.state === 'landed' ? { ...finding, output: outputOf(resolved, finding.output) } : finding;
    } catch (error) {
      return { state: 'unclear', reason: `asking failed: ${toErrorData(error).message}` };
    }
  }
  return { find, rejectsDuplicates, settleMs };
}

/** A program that has failed may have sent its write first. Only its provider can read from its words that it did not. */
function mayHaveWritten({ writes = [] }: Judgement, error: WritError): boolean {
  if (error.mayHaveWritten) return true;
  if (!hasCode(error, 'exit_status', 'sandbox_refused')) return false;
  const reply = error.output as unknown as CommandReply;
  return writes.some(({ provider, action }) => !provider?.wroteNothing?.(action, reply));
}

/** Exactly what a resumed run would read back from the journal. The secrets in it are known from here on. */
function outputOf(resolved: Resolved, given: unknown): Json {
  const output = asJson(given);
  learnFromAction(resolved.step.run, resolved, 'output', output);
  return output;
}
