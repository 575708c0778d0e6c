import type { Charter } from '@writ/charter';
import type { Parts } from '../model/parts.ts';
import { programOf, rosterOf } from '../registry/agents.ts';
import { type ModelCatalogue, modelFamilies } from '../registry/models.ts';

/** What `resolveModel` needs to know of a project and this machine. */
export async function modelCatalogue(parts: Parts, charter: Charter): Promise<ModelCatalogue> {
  const agents = [...rosterOf(charter, parts.agents).values()];
  const programs = await Promise.all(agents.map((agent) => programOf(parts, charter.project, agent)));
  const installed = agents.find(({ family }, index) => family !== undefined && programs[index]);
  const { default: usual = installed?.family, crossFamilyFallback } = charter.models;
  return { families: modelFamilies(charter, parts.agents), default: usual, crossFamilyFallback };
}
