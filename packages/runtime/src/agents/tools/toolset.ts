import { defineTool, type Tool, type ToolResult, type Toolset } from '@writ/engine-api';
import { digest, type Json, type JsonObject } from '@writ/kernel';
import * as z from 'zod';
import { type Step, Waiting } from '../../drive/run.ts';
import type { Place } from '../../placement/place.ts';
import { type Found, nameOf } from '../../providers/registry.ts';
import { once } from '../notes.ts';
import type { Task } from '../task.ts';
import { callsOf, performCall, recordCall } from './calls.ts';
import { operationsFor } from './operations.ts';
import { wordError, wordResult } from './wording.ts';

export interface Offer {
  readonly step: Step;
  readonly task: Task;
  readonly place: Place;
  /** The number of the turn that the tools are for. */
  readonly turn: number;
  handOff(agent: string, prompt: string): Promise<JsonObject>;
}

const QUEUED =
  'This call waits for a person, and is queued. Do not repeat it. Do what does not depend on it and end your turn: you will then be told its result.';

/** The tools of one turn. `pending` holds the calls in progress. */
export async function offerTools(offer: Offer): Promise<{ toolset: Toolset; pending: ReadonlySet<Promise<unknown>> }> {
  const { step, task, turn } = offer;
  const pending = new Set<Promise<unknown>>();
  const made = new Map<string, number>();
  const nameFor = (what: JsonObject) => {
    const stem = `${turn}.${digest(step.run.credentials.secrets.seal(what)).slice(0, 16)}`;
    const queued = callsOf(step.node).find(({ name, status }) => name.startsWith(stem) && status === 'waiting');
    if (queued) return queued.name;
    made.set(stem, (made.get(stem) ?? 0) + 1);
    return `${stem}.${made.get(stem)}`;
  };
  const answer = (work: Promise<Json>): Promise<ToolResult> => {
    const result = work.then(
      (output) => ({ text: wordResult(step, output), failed: false }),
      (error) =>
        error instanceof Waiting ? { text: QUEUED, failed: false } : { text: wordError(step, error), failed: true },
    );
    pending.add(result);
    return result.finally(() => pending.delete(result));
  };

  const tools = (await operationsFor(step.run.parts.providers, task.tools ?? [])).map((found) =>
    operationTool(found, (params) => {
      const request = { provider: found.provider.name, operation: found.operation.name, params };
      const call = { name: nameFor(request), label: nameOf(found), request, transport: found.operation.transport };
      return answer(performCall(step, offer.place, call));
    }),
  );
  if (task.delegate?.length) {
    tools.push(
      defineTool({
        name: 'delegate',
        description:
          'Hands part of the task to another coding agent, which works on the same files and knows only the prompt.',
        input: z.strictObject({ agent: z.enum(task.delegate), prompt: z.string().min(1) }),
        call: ({ agent, prompt }) => {
          const call = { name: nameFor({ agent, prompt }), label: `delegate to ${agent}` };
          const handOff = () => once(step, `hand-off ${call.name}`, () => offer.handOff(agent, prompt));
          return answer(recordCall(step, call, handOff));
        },
      }),
    );
  }
  return { toolset: { name: 'writ', version: '1', tools }, pending };
}

function operationTool(found: Found, call: (params: JsonObject) => Promise<ToolResult>): Tool {
  const { summary, params, effect } = found.operation;
  return {
    name: nameOf(found).replace(/[^\w-]/g, '_'),
    description: summary,
    // As JSON Schema, since the lifecycle converts and checks the parameters itself.
    input: z.toJSONSchema(params, { io: 'input', unrepresentable: 'any' }) as JsonObject,
    annotations: { readOnlyHint: effect === 'read', destructiveHint: effect === 'destroy' },
    call,
  };
}
