import type { RunView, WaitView } from '@writ/sdk';
import { aside, count, indent, lines, paragraphs } from '../terminal/layout.ts';
import { bold, cyan, dim, green, red, type Style } from '../terminal/style.ts';

const MOST_MESSAGES = 10;
const STYLES: Readonly<Record<string, Style>> = { '+': green, '-': red, '@': cyan, d: bold, i: dim };

/** What each agent said last. An approval that shows the same words is not repeated. */
export function renderLastMessages({ steps, waiting }: RunView): string {
  const shown = new Set(
    waiting.flatMap(({ landed = [] }) => landed.flatMap(({ summaries }) => summaries.map(({ text }) => text))),
  );
  const said = steps.flatMap(({ path, stepName = path, agent }) =>
    agent?.lastMessage && !shown.has(agent.lastMessage) ? renderSaid(agent.name, stepName, agent.lastMessage) : [],
  );
  const hidden = said.length - MOST_MESSAGES;
  return paragraphs(
    hidden > 0 && dim(`… ${count(hidden, 'earlier message')}, which --json lists`),
    ...said.slice(-MOST_MESSAGES),
  );
}

/** What a person is asked to approve after a land. */
export function renderLanded({ landed = [] }: Pick<WaitView, 'landed'>): string {
  return paragraphs(
    ...landed.flatMap(({ branch, repo, commit, diff, whole, summaries }) => [
      ...summaries.map(({ agent, step, text }) => renderSaid(agent, step, text)),
      lines(
        `${bold(`Landed on ${branch}`)}  ${aside(repo ?? undefined, commit.slice(0, 10))}`,
        indent(
          diff
            ? lines(
                ...diff
                  .trimEnd()
                  .split('\n')
                  .map((line) => STYLES[line.charAt(0)]?.(line) ?? line),
              )
            : 'No file has changed.',
        ),
        whole && `For all of it: ${cyan(whole)}`,
      ),
    ]),
  );
}

const renderSaid = (agent: string, step: string, text: string) =>
  lines(`${bold(`${agent} said`)}  ${aside(`step ${step}`)}`, indent(text));
