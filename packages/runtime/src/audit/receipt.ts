import type { RunSummary, Store } from '@writ/engine-api';
import { showSealed, WritError } from '@writ/kernel';
import { readLarge } from '../journal/codec.ts';
import { readState } from '../journal/read.ts';
import { verifyOne } from '../journal/verify.ts';
import { noted } from '../model/notes.ts';
import { shownPath } from '../model/state/paths.ts';
import type { Node } from '../model/state/state.ts';
import type { StepNotes } from '../model/stored/notes.ts';
import type { ShownEvent } from '../model/views.ts';
import { readEvents } from '../view/events.ts';
import { isoTime } from '../view/run.ts';
import { rowsOf } from './catch-up.ts';
import type { Receipt } from './facts.ts';
import { gatesOf, givesVerdicts } from './gates.ts';
import { soundEvents } from './sound-events.ts';
import { subjectsOf } from './subjects.ts';

/** What a run produced, and what can be said of how. Only for Writ's own packages. */
export async function receiptOf(whole: Store, { id, status }: RunSummary) {
  const { problems, ...record } = await verifyOne(whole, id);
  if (problems[0] !== undefined) {
    throw new WritError('audit_failed', `run ${id} gets no receipt: ${problems[0]}`, {
      hint: 'See: writ audit verify',
    });
  }
  // A live run goes on meanwhile, and the receipt speaks only of the events that were checked.
  const store: Store = {
    ...whole,
    blob: (hash) => whole.blob(hash),
    records: (name) => whole.records(name),
    entries: async (run, page) => (await whole.entries(run, page)).filter(({ seq }) => seq <= record.events),
  };
  const { state } = await readState(store, id, { wanted: (_, field) => field !== 'output', open: showSealed });
  const nodes = [...state.nodes.values()];
  for (const node of nodes.filter(givesVerdicts))
    if (node.largeOutput) node.output = showSealed(await readLarge(store, node.largeOutput.hash));
  const events: ShownEvent[] = [];
  for await (const event of readEvents(store, id)) if (event.type !== 'step.log') events.push(event);
  const actions = rowsOf((await soundEvents(store, id)).events).flatMap(({ entry }) => entry ?? []);

  const { capability, project, commit = null, actor, by = null, at, repo, workload, reported } = state.start;
  const facts: Receipt = {
    run: {
      ...{ id, capability, project, commit, actor, by, repo, workload, reported },
      status: state.status === 'running' ? status : state.status,
      startedAt: isoTime(at),
      endedAt: state.endedAt === undefined ? null : isoTime(state.endedAt),
      pruned: state.prunedAt !== undefined,
    },
    gates: nodes.flatMap(gatesOf),
    agents: nodes.flatMap(agentsOf),
    answers: events.flatMap(answerOf),
    actions: actions
      .filter(({ effect, decision }) => effect !== 'read' || decision !== 'allow')
      .map(({ run: _, source, capability, project, commit, by, agent, ...own }) => own),
    record,
  };
  return { subjects: subjectsOf(state, events), facts };
}

/** Each agent and model that took a turn in a step, or was handed a part of it. */
function agentsOf(node: Node) {
  const chosen = noted(node, 'agent')?.agent;
  if (chosen === undefined) return [];
  const turns = [...(node.notes ?? [])]
    .filter(([name]) => /^(turn|hand-off) /.test(name))
    .map(([, turn]) => turn as Pick<StepNotes['turn 1'], 'agent' | 'model'>);
  const workers = turns.length > 0 ? turns : [{ agent: chosen, model: noted(node, 'model')?.model }];
  const facts = workers.map(({ agent, model = null }) => ({
    ...{ step: shownPath(node.path), agent, model },
    // Writ does not run a host, and knows only what it says.
    reported: agent === 'host',
  }));
  return [...new Map(facts.map((each) => [`${each.agent} ${each.model}`, each])).values()];
}

function answerOf(event: ShownEvent) {
  if (event.type !== 'step.answered' || !event.answer) return [];
  const { kind, by, note = null } = event.answer;
  return { at: isoTime(event.at), step: shownPath(event.step), kind, by, note };
}
