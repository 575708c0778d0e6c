import type { AgentFeature, AgentWork } from '@writ/engine-api';
import { type Json, WritError } from '@writ/kernel';
import { renderFor, type Step } from '../../model/context.ts';
import type { Conversation } from '../../model/stored/notes.ts';
import { conversationOf } from './session.ts';
import { firstPrompt } from './turn/prompts.ts';

/** An agent step with its templates filled, its guidance in the prompt and its earlier conversation found. */
export type Task = Omit<AgentWork, 'type' | 'persona' | 'skills' | 'session'> & { readonly continues?: Conversation };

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
    continues: session === undefined ? handedOver(work, step) : conversationOf(step.node, session),
  };
}

const handedOver = ({ mends }: Pick<AgentWork, 'mends'>, { run }: Step) =>
  mends ? undefined : run.state.start.continues?.conversation;

/** What the step asks of its agent, by `requires` and by what it uses. */
export function featuresOf(work: Partial<AgentWork & Task>): AgentFeature[] {
  const implied: (AgentFeature | false)[] = [
    work.access === 'edit' && 'edit',
    Boolean(work.tools?.length || work.delegate?.length || work.questions) && 'mcp',
    Boolean(work.session ?? work.continues) && 'resume',
  ];
  return [...new Set([...(work.requires ?? []), ...implied.filter((feature) => feature !== false)])];
}

export function asText(value: Json, template: string): string {
  if (value === null)
    throw new WritError('expression', `${template.slice(0, 80)} is null, and an agent step needs text`);
  return typeof value === 'string' ? value : JSON.stringify(value);
}
