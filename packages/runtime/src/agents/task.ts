import type { AgentFeature, AgentWork } from '@writ/engine-api';
import { type Json, type JsonObject, WritError } from '@writ/kernel';
import { renderFor, type Step } from '../drive/run.ts';
import { locate, locatePrevious } from '../schedule/locate.ts';
import type { Node } from '../schedule/state.ts';
import { noted } from './notes.ts';
import { firstPrompt } from './turn/prompts.ts';

/** An agent step with its templates filled, its guidance in the prompt and its earlier conversation found. */
export type Task = Omit<AgentWork, 'type' | 'persona' | 'skills' | 'session'> & { readonly continues?: Conversation };

export type Conversation = { readonly agent: string; readonly session?: JsonObject };

export function taskOf({ type: _, persona, skills, session, ...work }: AgentWork, step: Step): Task {
  const text = (template: string) => asText(renderFor(step, template), template);
  const optional = (template: string | undefined) => {
    const value = template === undefined ? null : renderFor(step, template);
    return value === null ? undefined : asText(value, String(template));
  };
  return {
    ...work,
    agent: text(work.agent),
    prompt: firstPrompt(step.run.charter, {
      prompt: text(work.prompt),
      persona: optional(persona),
      skills: skills?.map(text),
    }),
    model: optional(work.model),
    delegate: work.delegate?.map(text),
    fallback: work.fallback?.map(text),
    continues: session === undefined ? undefined : conversationOf(step.node, session),
  };
}

/** What the step asks of its agent, by `requires` and by what it uses. */
export function featuresOf(work: Partial<AgentWork & Task>): AgentFeature[] {
  const implied: (AgentFeature | false)[] = [
    work.access === 'edit' && 'edit',
    Boolean(work.tools?.length || work.delegate?.length) && 'mcp',
    Boolean(work.session ?? work.continues) && 'resume',
  ];
  return [...new Set([...(work.requires ?? []), ...implied.filter((feature) => feature !== false)])];
}

export function otherSpeaker(agent: string, earlier: string): WritError {
  return new WritError('invalid', `${agent} cannot continue a conversation that ${earlier} began`, {
    hint: 'Name the same agent or "auto", or put the earlier step\'s output in the prompt instead of using "session".',
  });
}

/** In a loop, a step that has had no turn in this round is continued from the last round, and begins in the first. */
function conversationOf(from: Node, id: string): Conversation | undefined {
  const turns = [locate(from, id), locatePrevious(from, id)].map((found) =>
    typeof found === 'object' ? core(found) : undefined,
  );
  if (turns[0]?.children) {
    throw new WritError('invalid', `"session" names ${id}, which is not one agent step`, {
      hint: 'Under "for", both steps must be in the same iteration.',
    });
  }
  return turns.map((node) => noted<Conversation>(node, 'conversation')).find(Boolean);
}

function core(node: Node): Node {
  const inner = node.item.kind === 'compound' && node.item.wraps ? node.children?.latest[0] : undefined;
  return inner ? core(inner) : node;
}

function asText(value: Json, template: string): string {
  if (value === null)
    throw new WritError('expression', `${template.slice(0, 80)} is null, and an agent step needs text`);
  return typeof value === 'string' ? value : JSON.stringify(value);
}
