import type { RunView, StepView } from '@writ/sdk';

/** A compound with more steps than this is drawn as one box, and no more than this many siblings are drawn. */
const MOST = { opened: 24, siblings: 60 };
const PARALLEL = new Set(['for', 'graph', 'choreography']);

export interface Box {
  readonly step: StepView;
  /** The steps inside, if it stands for a compound. */
  readonly inside: readonly StepView[];
}

export interface Shape {
  readonly boxes: readonly Box[];
  readonly edges: readonly (readonly [from: string, to: string])[];
  /** How many top-level steps were left out. */
  readonly hidden: number;
}

type Tree = { step: StepView; children: Tree[]; leaves: StepView[] };
type Ends = { first: string[]; last: string[] };

/** The steps that do work, joined in the order that their strategies impose. */
export function shapeOf({ steps, strategy }: RunView): Shape {
  const boxes: Box[] = [];
  const edges: [string, string][] = [];
  const join = (from: Ends, to: Ends) => {
    for (const a of from.last) for (const b of to.first) edges.push([a, b]);
  };
  const draw = ({ step, children, leaves }: Tree): Ends => {
    const isOpened = children.length > 0 && leaves.length <= MOST.opened;
    if (isOpened && step.strategy !== null) return drawAll(children, step.strategy);
    boxes.push({ step, inside: step.strategy === null ? [] : leaves });
    const own = { first: [step.path], last: [step.path] };
    if (!isOpened) return own;
    // What a step starts by itself, such as an agent's calls, comes after it.
    const below = drawAll(children, null);
    join(own, below);
    return { first: own.first, last: below.last };
  };
  const drawAll = (trees: readonly Tree[], order: string | null): Ends => {
    const shown = trees.filter(({ step }) => !isHandler(step) || step.status !== 'skipped');
    const drawn = new Map(shown.map((tree) => [tree.step.path, draw(tree)]));
    const [first, last] = [new Set(drawn.values()), new Set(drawn.values())];
    const earlier: Ends[] = [];
    for (const { step } of shown) {
      const ends = drawn.get(step.path) as Ends;
      const isParallel = PARALLEL.has(order ?? '') && !isHandler(step);
      const before = isParallel
        ? (step.needs ?? []).flatMap((need) => drawn.get(need) ?? [])
        : earlier.filter((each) => last.has(each));
      for (const each of before) {
        join(each, ends);
        last.delete(each);
        first.delete(ends);
      }
      earlier.push(ends);
    }
    return { first: [...first].flatMap((each) => each.first), last: [...last].flatMap((each) => each.last) };
  };

  const top = treesOf(steps);
  const focus = top.findIndex(({ step }) => needsAttention(step));
  const from = Math.max(0, Math.min(focus - MOST.siblings / 2, top.length - MOST.siblings));
  const shown = top.slice(from, from + MOST.siblings);
  drawAll(shown, strategy);
  return { boxes, edges, hidden: top.length - shown.length };
}

export const needsAttention = ({ status }: StepView) =>
  status === 'running' || status === 'waiting' || status === 'failed';

const isHandler = ({ path }: StepView) => /(^|\/):\w+$/.test(path);

function treesOf(steps: readonly StepView[]): Tree[] {
  const top: Tree[] = [];
  const open: Tree[] = [];
  for (const step of steps) {
    const tree: Tree = { step, children: [], leaves: [] };
    open.length = Math.min(open.length, step.depth);
    (open.at(-1)?.children ?? top).push(tree);
    if (step.strategy === null) for (const ancestor of open) ancestor.leaves.push(step);
    open.push(tree);
  }
  return top;
}
