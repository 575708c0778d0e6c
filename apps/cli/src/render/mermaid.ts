import type { PlannedStep, PlanView } from '@writ/sdk';
import { oneLine } from '../terminal/layout.ts';

const CLASSES = { write: 'stroke:#b58900,stroke-width:2px', destroy: 'stroke:#dc322f,stroke-width:3px' };

/** A plan as a Mermaid flowchart: a compound is a box, and an arrow is an order that its strategy keeps. */
export function renderMermaid({ steps }: PlanView): string {
  const names = new Map(steps.map(({ path }, index) => [path, `s${index}`]));
  const children = Map.groupBy(steps, ({ path }) => path.slice(0, Math.max(0, path.lastIndexOf('/'))));

  const draw = (parent: PlannedStep | undefined): string[] => {
    const siblings = children.get(parent?.path ?? '') ?? [];
    const nodes = siblings.flatMap((step) => {
      const node = `${names.get(step.path)}["${caption(step)}"]`;
      if (children.has(step.path)) return [`subgraph ${node}`, ...draw(step), 'end'];
      return step.effect && step.effect !== 'read' ? `${node}:::${step.effect}` : node;
    });
    const inOrder = parent
      ? ['sequential', 'loop'].includes(parent.strategy ?? '')
      : !siblings.some((step) => step.needs);
    const arrows = siblings.flatMap(({ path, needs = [] }, index) => {
      const before = inOrder ? siblings.slice(Math.max(0, index - 1), index).map((step) => step.path) : needs;
      return before.filter((each) => names.has(each)).map((each) => `${names.get(each)} --> ${names.get(path)}`);
    });
    return [...nodes, ...arrows].map((line) => `  ${line}`);
  };

  const classes = Object.entries(CLASSES).map(([name, style]) => `  classDef ${name} ${style}`);
  return ['flowchart TD', ...draw(undefined), ...classes].join('\n');
}

function caption({ label, strategy, transport, effect, verdict }: PlannedStep): string {
  // Mermaid reads HTML and Markdown in a label, unless the characters are written as its entities.
  const text = (raw: string) => oneLine(raw).replace(/[^\p{L}\p{N} .,/=-]/gu, (each) => `#${each.codePointAt(0)};`);
  const facts = [strategy, transport, effect, verdict].filter(Boolean).join(', ');
  return [label, facts].filter(Boolean).map(text).join('<br>');
}
