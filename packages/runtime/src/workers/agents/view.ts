import { isObject } from '@writ/kernel';
import { stepUsage } from '../../budget/spending.ts';
import { allNoted, noted } from '../../model/notes.ts';
import type { Node } from '../../model/state/state.ts';
import type { StepDetail, StepView } from '../../model/views.ts';
import { attemptsUpTo, turnsUpTo } from './attempts.ts';
import { callsOf } from './tools/calls.ts';

const LONGEST_MESSAGE = 4000;

/**
 * The two choices that an agent step has made, and what it has used. The last action under it may be a tool call or a
 * gate's command, whose transport is not the step's.
 */
export function agentView(node: Node): Pick<StepView, 'agent' | 'label' | 'transport'> | undefined {
  const choice = noted(node, 'agent');
  if (!choice) return undefined;
  const { agent: name, ...why } = choice;
  const agent = { name, ...why, model: noted(node, 'model') ?? null, usage: stepUsage(node), ...lastMessageOf(node) };
  return { agent, label: labelFor(node, name), transport: null };
}

function lastMessageOf(node: Node): { lastMessage?: string } {
  const text = turnsUpTo(node)
    .findLast((turn) => turn.text.trim())
    ?.text.trim();
  if (!text) return {};
  return { lastMessage: text.length > LONGEST_MESSAGE ? `${text.slice(0, LONGEST_MESSAGE).toWellFormed()}…` : text };
}

/** The step's label, with the agent that takes it in place of a template or `auto`. */
export function labelFor({ item }: Node, agent: string): string {
  if (item.kind !== 'primitive' || item.work.type !== 'agent') return item.label;
  return item.label.replace(`agent ${item.work.agent}:`, () => `agent ${agent}:`);
}

/** An agent step's tool calls and hand-offs, as its children. */
export function callViews(node: Node, { path, depth }: Pick<StepView, 'path' | 'depth'>): StepView[] {
  return attemptsUpTo(node)
    .flatMap(callsOf)
    .map(({ label, request, transport, status, output, error, startedAt, endedAt }, index) => ({
      path: `${path}/${index + 1}`,
      id: null,
      label,
      depth: depth + 1,
      strategy: null,
      operation: request ? `${request.provider} ${request.operation}` : null,
      transport: transport ?? null,
      status: endedAt === undefined && node.endedAt !== undefined ? 'cancelled' : status,
      output: output ?? null,
      error: error ?? null,
      startedAt: new Date(startedAt).toISOString(),
      ...(endedAt !== undefined && { endedAt: new Date(endedAt).toISOString() }),
    }));
}

type Said = NonNullable<StepDetail['conversation']>[number];

/** Each attempt's prompts, and then its turns with the questions that they ended in. */
export function conversationOf(node: Node): Pick<StepDetail, 'conversation'> {
  const conversation = attemptsUpTo(node).flatMap((attempt, index): Said[] => {
    const prompt = noted(attempt, 'opening')?.prompt ?? (index === 0 ? noted(attempt, 'task')?.prompt : undefined);
    return [
      ...(prompt ? [{ kind: 'prompt', text: prompt } as const] : []),
      ...allNoted(attempt, 'queued').map(({ by, text }) => ({ kind: 'prompt', by, text }) as const),
      ...allNoted(attempt, 'turn').flatMap(({ agent, text, queued }) => [
        ...(text.trim() ? [{ kind: 'message', by: agent, text: text.trim() } as const] : []),
        ...queued.flatMap((name) => questionIn(attempt, name, agent)),
      ]),
    ];
  });
  return { conversation };
}

function questionIn(node: Node, call: string, agent: string): Said[] {
  const { question, output } = noted(node, `call ${call}`) ?? {};
  if (!question) return [];
  const answer = isObject(output)
    ? [{ kind: 'answer', by: String(output.by), text: String(output.text) } as const]
    : [];
  return [{ kind: 'question', by: agent, text: question }, ...answer];
}
