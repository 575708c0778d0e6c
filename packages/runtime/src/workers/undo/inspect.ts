import type { Written } from '@writ/engine-api';
import { WritError } from '@writ/kernel';
import { classify } from '../../classify/classify.ts';
import type { Step } from '../../model/context.ts';
import type { Place } from '../../model/place.ts';
import type { RunState, Write } from '../../model/state/state.ts';
import { markerOf, withEngine } from '../../operations/engine.ts';
import { keptTrees } from '../../placement/kept.ts';
import { checkout, materialize } from '../../placement/place.ts';
import { treeKey } from '../../placement/target.ts';
import { commitWork } from '../../placement/work.ts';
import { findOperation } from '../../registry/operations.ts';
import type { Inspector } from './inspector.ts';
import { inspectContinuedLand, inspectLand } from './land.ts';

/** The whole write stays, for this reason. */
const stays = (reason: string) => new WritError('not_undone', reason);

/**
 * Lends `use` the undo of a write of `source`, which is the step's own run or one that has ended. It is not called for
 * a write that changed only the worktrees of a run that has ended.
 */
export async function withInspector(
  step: Step,
  source: RunState,
  write: Write,
  use: (inspector: Inspector) => Promise<void>,
): Promise<void> {
  const { run } = step;
  const { operation: name, params, pinned, undo: facts, actor } = write.intent;
  const isOwn = source === run.state;
  if (name === 'land') {
    if (facts && isOwn) return use(inspectLand(step, facts));
    return facts && source.start.continues ? use(inspectContinuedLand(source, facts)) : undefined;
  }

  const [provider = '', ...words] = name.split(' ');
  const found = run.parts.providers.has(provider)
    ? await findOperation(run.parts.providers, provider, words)
    : undefined;
  const undo = found?.operation.undo;
  if (!found || !undo) throw stays(`${write.intent.action} has no undo`);
  if (undo.local && facts?.where && !isOwn) return;
  if (!facts) throw stays('it was written before it had an undo');
  if (facts.lacking) throw stays(`what it replaced could not be read: ${facts.lacking}`);
  if (write.outcome !== 'succeeded' && !facts.partial) throw stays('nobody saw whether it took effect');
  const written: Written = { params, output: write.output, before: facts.before ?? {}, pinned };
  if (!isOwn && !undo.handlesMasks && JSON.stringify(written).includes('[secret '))
    throw stays('undoing it takes a secret, which Writ does not keep');

  const place = await placeOf(step, source, write);
  const judgement = await classify(run.classifier, { ...found, params, actor, directory: place.directory });
  const resolved = { ...found, step, params, place, key: write.key, judgement, record: write.intent };
  const { recovery } = found.operation;
  const repeating = recovery === 'idempotent' ? { rejectsDuplicates: true } : recovery;
  await withEngine(resolved, write.intent, (context) =>
    use({
      provider,
      rejectsDuplicates: repeating?.rejectsDuplicates,
      settleMs: typeof recovery === 'object' ? recovery.settleMs : undefined,
      inspect: () => undo.inspect(written, { ...context, key: markerOf(source.start.run, write.key) }),
    }),
  );
  if (isOwn && facts.where) await commitWork(step, place, { kind: 'other', text: `undo ${name}` });
}

/** Where the write was made. Another run's worktree may be gone, so its repository stands in for it. */
async function placeOf(step: Step, source: RunState, { intent }: Write): Promise<Place> {
  const { run } = step;
  const { tree, repo } = intent.undo?.where ?? {};
  if (!tree) return checkout(run);
  if (source === run.state) {
    const surface = tree.kind === 'checkout' ? 'primary' : tree.kind;
    return materialize(step, { surface, lane: 'lane' in tree ? tree.lane : null, repo, tree });
  }
  if (!repo) return checkout(run);
  const clone = keptTrees(source).find(
    (kept) => treeKey({ tree: kept.tree, repo: kept.repo }) === treeKey({ tree, repo }),
  );
  if (!clone) throw stays('its clone is not known');
  return { ...checkout(run), directory: clone.repository };
}
