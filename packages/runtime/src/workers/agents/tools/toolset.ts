import { defineTool, type Tool, type ToolEndpoint, type ToolResult } from '@writ/engine-api';
import { digest, type Json, type JsonObject } from '@writ/kernel';
import * as z from 'zod';
import { Waiting } from '../../../model/context.ts';
import { once } from '../../../model/notes.ts';
import { type Found, nameOf } from '../../../registry/operations.ts';
import { callsOf, performCall, recordCall } from './calls.ts';
import { handOff, type Offer } from './hand-off.ts';
import { operationsFor } from './operations.ts';
import { askPerson } from './question.ts';
import { errorText, resultText } from './wording.ts';

export type Tools = ToolEndpoint & {
  /** A call is in progress. */
  busy(): boolean;
  /** Takes no more calls, and waits for those in progress. */
  close(): Promise<void>;
};

const LONGEST_QUESTION = 4000;
const QUEUED =
  'This call waits for a person, and is queued. Do not repeat it. Do what does not depend on it and end your turn: you will then be told its result.';

/** Serves the tools of one turn, if the step has any. */
export async function offerTools(offer: Offer): Promise<Tools | undefined> {
  const { step, task, turn } = offer;
  if (!task.tools?.length && !task.delegate?.length && !task.questions) return undefined;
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
      (output) => ({ text: resultText(step, output), failed: false }),
      (error) =>
        error instanceof Waiting ? { text: QUEUED, failed: false } : { text: errorText(step, error), failed: true },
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
          const work = () => once(step, `hand-off ${call.name}`, () => handOff(offer, agent, prompt));
          return answer(recordCall(step, call, work));
        },
      }),
    );
  }
  if (task.questions) {
    tools.push(
      defineTool({
        name: 'ask_person',
        description: 'Asks a person a question that you cannot settle yourself. They see only its text.',
        input: z.strictObject({ question: z.string().trim().min(1).max(LONGEST_QUESTION) }),
        call: ({ question }) =>
          answer(askPerson(step, { name: nameFor({ question }), label: 'ask a person', question })),
      }),
    );
  }
  const server = await step.run.parts.hostTools({ name: 'writ', version: '1', tools });
  return {
    ...server,
    busy: () => pending.size > 0,
    async close() {
      await server.close();
      await Promise.all(pending);
    },
  };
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
