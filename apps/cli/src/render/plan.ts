import type { PlannedStep, PlanView } from '@writ/sdk';
import { aside, count, indent, lines, oneLine, paragraphs, table, truncate } from '../terminal/layout.ts';
import { bold, cyan, dim, green, red, yellow } from '../terminal/style.ts';
import { colourPatchLine, renderChanges } from './changes.ts';
import { filledLabel } from './label.ts';
import { effectWord, verdictWord } from './marks.ts';
import { branches, segmentOf } from './tree.ts';
import { renderValue } from './value.ts';

export const STATES: Record<PlannedStep['state'], { readonly mark: string; readonly words: string }> = {
  read: { mark: green('✓'), words: 'read' },
  computed: { mark: green('✓'), words: 'computed' },
  tried: { mark: green('✓'), words: 'tried' },
  planned: { mark: yellow('+'), words: 'to do' },
  unchanged: { mark: dim('='), words: 'unchanged' },
  later: { mark: cyan('?'), words: 'known later' },
  skipped: { mark: dim('–'), words: 'skipped' },
  failed: { mark: red('✗'), words: 'failed' },
};

export const MAYBE = { ask: 'may ask', deny: 'may be denied' };
const WIDEST_LABEL = 56;
/** Such as a file in base64. */
const LONG_LINE = /^.{4000,}$/gm;
const shortened = (line: string) => `${truncate(line.slice(0, 400), 100)} ${dim('--json gives all of it')}`;

export function renderPlan({ capability, decisions = [], steps, diffs, digest, error }: PlanView): string {
  const names = new Map(steps.map((step) => [step.path, segmentOf(step)]));
  // A trial is read for its diffs, and over a fleet the steps that do not apply would bury them.
  const tree = branches(diffs ? steps.filter(({ state }) => state !== 'skipped') : steps);
  const rows = table(
    tree.map(({ node, lead }) => [
      `${lead}${STATES[node.state].mark} ${dim(segmentOf(node))}`,
      truncate(oneLine(filledLabel(node.label, node)), WIDEST_LABEL),
      dim(node.transport ?? node.strategy ?? ''),
      node.effect && effectWord(node.effect),
      node.mayBe ? yellow(MAYBE[node.mayBe]) : node.verdict && verdictWord(node.verdict),
      aside(
        node.raw && 'raw',
        node.undo === null && node.state !== 'unchanged' && 'no undo',
        !!node.needs?.length && `after ${node.needs.map((path) => names.get(path) ?? segmentOf({ path })).join(', ')}`,
      ),
    ]),
  ).split('\n');
  const body = tree.map(({ node, below }, index) => lines(rows[index], indent(details(node), `${below}  `)));
  return paragraphs(
    `${bold('Plan')} for ${bold(capability)}`,
    lines(...decisions.map(dim), body.join('\n')),
    ...(diffs ?? []).map((diff) =>
      lines(bold(placeOf(diff)), ...diff.patch.trimEnd().split('\n').map(colourPatchLine)),
    ),
    diffs && lines(`The trial has ${count(diffs.length, 'diff')}.`, ...failures(steps)),
    summary(steps),
    !error && digest && dim(`To run it only as shown, add: --digest ${digest}`),
  );
}

export function details(step: PlannedStep): string {
  const { state, action, operation, reason, params = {}, changes = [], knownLater = [], decisions = [], error } = step;
  // A compound fails with its child's error, and a denial says what its reason does.
  const isOwn = error && (error.step ?? step.path) === step.path;
  const isAhead = state === 'planned' || state === 'later';
  return lines(
    action && action !== operation && dim(`judged as ${action}`),
    (step.verdict !== 'allow' || step.mayBe) && reason && error?.code !== 'denied' && yellow(reason),
    step.untried && yellow(step.untried),
    ...decisions.map(dim),
    isAhead &&
      changes.length === 0 &&
      Object.keys(params).length > 0 &&
      renderValue(params).replace(LONG_LINE, shortened),
    renderChanges(changes),
    knownLater.length > 0 && `${dim('known later:')} ${knownLater.join(', ')}`,
    isOwn && red(error.message),
  );
}

export function summary(steps: readonly PlannedStep[]): string {
  const leaves = steps.filter((step, index) => (steps[index + 1]?.depth ?? 0) <= step.depth);
  const tally = Object.entries(STATES).flatMap(([state, { mark, words }]) => {
    const total = leaves.filter((step) => step.state === state).length;
    return total > 0 ? `${mark} ${count(total, words, words)}` : [];
  });
  const mayAsk = leaves.filter(({ mayBe }) => mayBe === 'ask').length;
  const asks = leaves.filter(({ verdict }) => verdict === 'ask').length - mayAsk;
  const approvals = [
    asks > 0 && yellow(count(asks, 'needs approval', 'need approval')),
    mayAsk > 0 && yellow(`${mayAsk} may ask`),
  ];
  return lines([...tally, ...approvals.filter(Boolean)].join('   '), dim('Nothing has been written.'));
}

/** The steps at which failures began, which a long tree would hide. */
function failures(steps: readonly PlannedStep[]): string[] {
  const names: string[] = [];
  return steps.flatMap((step, at) => {
    names.splice(step.depth, names.length, segmentOf(step));
    const isLeaf = (steps[at + 1]?.depth ?? 0) <= step.depth;
    return step.state === 'failed' && step.error && isLeaf
      ? `${STATES.failed.mark} ${oneLine(`${names.join(' > ')}: ${step.error.message}`)}`
      : [];
  });
}

/** Names a worktree of a trial. */
export function placeOf({ repo, lane }: NonNullable<PlanView['diffs']>[number]): string {
  return [repo ?? 'This project', lane && `lane ${lane}`].filter(Boolean).join(', ');
}
