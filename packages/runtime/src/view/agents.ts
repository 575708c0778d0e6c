import type { Charter } from '@writ/charter';
import type { AgentFeature } from '@writ/engine-api';
import { noted } from '../model/notes.ts';
import type { Parts } from '../model/parts.ts';
import { shownPath } from '../model/state/paths.ts';
import { programOf, rosterOf } from '../registry/agents.ts';
import { type Outcome, readOutcomes, type Tally, tally } from '../workers/agents/choice/outcomes.ts';
import { readShown } from './run.ts';

export interface AgentListing {
  readonly name: string;
  readonly adapter: string;
  /** Its program was found. Whether it is logged in is not checked. */
  readonly installed: boolean;
  readonly features: readonly AgentFeature[];
  readonly family: string | null;
  /** What gates have said of its attempts in this project, by capability and model. */
  readonly outcomes: readonly (Pick<Outcome, 'capability' | 'model'> & Tally)[];
  /** The steps that it is working on now. */
  readonly working: readonly { readonly run: string; readonly step: string }[];
}

/** Only for Writ's own packages. */
export async function listAgents(parts: Parts, charter: Charter): Promise<AgentListing[]> {
  const store = await parts.store();
  const outcomes = await readOutcomes(store, charter.project);
  const live = await store.runs({ project: charter.project, status: ['running'] });
  const states = await Promise.all(live.map(({ id }) => readShown(store, id)));
  const listings = [...rosterOf(charter, parts.agents).values()].map(async (agent): Promise<AgentListing> => {
    const own = outcomes.filter((outcome) => outcome.agent === agent.name);
    const groups = Map.groupBy(own, ({ capability, model }) => JSON.stringify([capability, model]));
    return {
      name: agent.name,
      adapter: agent.adapter.name,
      installed: (await programOf(parts, charter.project, agent)) !== undefined,
      features: agent.adapter.features,
      family: agent.family ?? null,
      outcomes: [...groups.values()].flatMap((group) =>
        group.slice(0, 1).map(({ capability, model }) => ({ capability, model, ...tally(group) })),
      ),
      working: states.flatMap(({ start, working }) =>
        [...working]
          .filter((node) => node.status === 'running' && noted(node, 'agent')?.agent === agent.name)
          .map(({ path }) => ({ run: start.run, step: shownPath(path) })),
      ),
    };
  });
  return Promise.all(listings);
}
