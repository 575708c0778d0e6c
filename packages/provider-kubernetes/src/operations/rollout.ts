import { defineOperation, type OperationContext, type Probe } from '@writ/engine-api';
import type { JsonObject } from '@writ/kernel';
import { digest, WritError } from '@writ/kernel';
import * as z from 'zod';
import { type KubeObject, patchObject } from '../objects/api.ts';
import type { Rest } from '../objects/discovery.ts';
import { changeOf } from '../objects/show.ts';
import { resourceOf, type Target, targetParams, viaApi } from '../objects/target.ts';
import { type Revision, readWorkload, revisionsOf, sameTemplate, type Workload } from '../objects/workload.ts';
import { inspectObject, type ObjectChange } from '../undo/objects.ts';

type Params = Target & { kind: string; revision?: number };
type Context = OperationContext<'rest'>;

/** The annotation that carries a write's key. It is set in the same patch as the write itself. */
const MARKER = 'writ/rollout';

export const rolloutRestart = defineOperation({
  name: 'rollout restart',
  summary: "Replace a workload's pods, as its update strategy allows",
  params: () => z.strictObject(targetParams()),
  positionals: ['kind', 'name'],
  output: () => z.object({ restarted: z.literal(true) }),
  effect: 'write',
  ...viaApi,
  resource: (params) => resourceOf(params),
  recovery: byMarker(() => ({ restarted: true as const })),
  async perform(params, { call, key }) {
    const { path } = await readUnpaused(call, params);
    const metadata = { annotations: { [MARKER]: key } };
    await patchObject(call, path, 'merge', { metadata, spec: { template: { metadata } } });
    return { restarted: true as const };
  },
});

export const rolloutUndo = defineOperation({
  name: 'rollout undo',
  summary: 'Give a workload an earlier pod template',
  params: () =>
    z.strictObject({
      ...targetParams(),
      revision: z.int().positive().optional().describe('Default: the newest that differs from the present template'),
    }),
  positionals: ['kind', 'name'],
  output: () => z.object({ revision: z.int().describe('The number that the restored revision had') }),
  effect: 'write',
  ...viaApi,
  resource: (params) => resourceOf(params),
  async preview(params, { call }) {
    const { workload, label, revision } = await planUndo(call, params);
    const restored = { ...workload, spec: { ...workload.spec, template: revision.template } } as KubeObject;
    return { changes: await changeOf(resourceOf(params) ?? label, workload, restored) };
  },
  async pin(params, { call }) {
    const { revision } = await planUndo(call, params);
    return { revision: revision.number, template: digest(revision.template) };
  },
  undo: {
    summary: 'gives it the newer pod template again',
    async before(params, { call, pinned }) {
      const { workload, path, label, revision } = await planUndo(call, params, pinned?.template as string | undefined);
      const withTemplate = (template: unknown) => ({ spec: { template } }) as JsonObject;
      const [was, will] = [withTemplate(workload.spec.template), withTemplate(revision.template)];
      return { subject: resourceOf(params) ?? label, url: path, was, will };
    },
    inspect: async ({ before }, { call }) => [await inspectObject(call, before as ObjectChange)],
  },
  recovery: byMarker(({ pinned }) => ({ revision: Number(pinned?.revision) })),
  async perform(params, { call, key, pinned }) {
    const { workload, path, revision } = await planUndo(call, params, pinned?.template as string | undefined);
    await patchObject(call, path, 'json', [
      ...(workload.metadata.annotations ? [] : [{ op: 'add', path: '/metadata/annotations', value: {} }]),
      { op: 'add', path: `/metadata/annotations/${MARKER.replace('/', '~1')}`, value: key },
      { op: 'replace', path: '/spec/template', value: revision.template },
    ]);
    return { revision: Number(pinned?.revision ?? revision.number) };
  },
});

function byMarker<Output>(outputOf: (context: Context) => Output): Probe<Params, Output, 'rest'> {
  const markerOf = async (params: Params, { call }: Context) =>
    (await readWorkload(call, params)).workload.metadata.annotations?.[MARKER] ?? null;
  return {
    // The same patch again changes nothing.
    rejectsDuplicates: true,
    before: async (params, context) => ({ marker: await markerOf(params, context) }),
    async find(params, context) {
      const marker = await markerOf(params, context);
      if (marker === context.key) return { state: 'landed', output: outputOf(context) };
      if (marker === context.before?.marker) return { state: 'absent' };
      return { state: 'unclear', reason: 'another restart or undo has reached the workload since' };
    },
  };
}

async function readUnpaused(call: Rest, params: Params) {
  const found = await readWorkload(call, params);
  if (found.workload.spec.paused) throw new WritError('conflict', `${found.label} is paused, so it would not roll out`);
  return found;
}

/** Controllers renumber revisions, so one that was pinned is found again by its template. */
async function planUndo(call: Rest, params: Params, pinnedTemplate?: string) {
  const found = await readUnpaused(call, params);
  const revisions = await revisionsOf(call, found.workload);
  const revision = revisions.find((each) =>
    pinnedTemplate ? digest(each.template) === pinnedTemplate : isWanted(each, params, found.workload),
  );
  if (revision) return { ...found, revision };
  const lack = params.revision ? `revision ${params.revision}` : 'earlier revision';
  throw new WritError('not_found', `${found.label} has no ${lack} to go back to`, {
    hint: `Its revisions: ${revisions.map(({ number }) => number).join(', ') || 'none'}.`,
  });
}

/** Counting back from the newest would go one too far while the controller has yet to record the latest change. */
function isWanted({ number, template }: Revision, { revision }: Params, { spec }: Workload): boolean {
  return revision === undefined ? !sameTemplate(template, spec.template) : number === revision;
}
