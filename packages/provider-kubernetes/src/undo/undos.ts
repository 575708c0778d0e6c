import type { Undo } from '@writ/engine-api';
import { type KubeObject, mustReadObject, patchObject, readObject } from '../objects/api.ts';
import { asStored } from '../objects/body.ts';
import { kindOfObject } from '../objects/discovery.ts';
import { readManifest, subjectOf } from '../objects/manifest.ts';
import { objectPath } from '../objects/paths.ts';
import { tryObject } from '../objects/send.ts';
import { declared } from '../objects/show.ts';
import { locate, resourceOf, type Target } from '../objects/target.ts';
import { inspectObject, type ObjectChange } from './objects.ts';
import { isSame } from './patch.ts';

type Named = Target & { kind: string };
type Applying = { manifest: unknown; force?: boolean; adopt?: boolean; context?: string };

export const unapply: Undo<Applying, { changed: boolean; value: KubeObject[] }, 'rest'> = {
  summary: 'gives each object its old fields back, and deletes those that are new',
  partial: true,
  handlesMasks: true,
  async before({ manifest, force, adopt, context }, { call }) {
    const objects = (await readManifest(manifest)).map(async (object, index) => {
      const kind = await kindOfObject(call, object);
      const url = kind && objectPath(kind, object.metadata.namespace, object.metadata.name);
      const before = url ? await readObject(call, url) : null;
      const after = url && before ? await tryObject(call, { url, object, before, force, adopt }) : asStored(object);
      const [was, will] = [before && declared(before), declared(after as KubeObject)];
      return isSame(was, will) ? [] : [{ index, subject: subjectOf(object, context), was, will }];
    });
    return { objects: (await Promise.all(objects)).flat() };
  },
  async inspect({ output, before }, { call }) {
    const objects = before.objects as readonly (Omit<ObjectChange, 'url'> & { will: KubeObject; index: number })[];
    const reversals = objects.toReversed().map(async (change) => {
      const { subject, will, index } = change;
      // Its kind may have been defined by the same manifest.
      const kind = await kindOfObject(call, will);
      if (!kind) return { subject, state: 'undone' } as const;
      const url = objectPath(kind, will.metadata.namespace, will.metadata.name);
      // A write that failed halfway has no output.
      return inspectObject(call, { ...change, url }, output?.value[index]);
    });
    return Promise.all(reversals);
  },
};

export const undelete: Undo<Named, { deleted: boolean }, 'rest'> = {
  summary: 'makes the object again',
  handlesMasks: true,
  async before(params, { call }) {
    const { path, label } = await locate(call, params);
    const object = await readObject(call, path);
    return { subject: resourceOf(params) ?? label, url: path, was: object && declared(object), will: null };
  },
  inspect: async ({ output, before }, { call }) =>
    output.deleted ? [await inspectObject(call, before as ObjectChange)] : [],
};

export const unscale: Undo<Named & { replicas: number }, unknown, 'rest'> = {
  summary: 'scales it back',
  async before(params, { call }) {
    const { path, label } = await locate(call, params);
    const url = `${path}/scale`;
    return { subject: resourceOf(params) ?? label, url, replicas: replicasOf(await mustReadObject(call, url)) };
  },
  async inspect({ params, before }, { call }) {
    const { subject, url, replicas } = before as { subject: string; url: string; replicas: number };
    const now = await mustReadObject(call, url);
    if (replicasOf(now) === replicas) return [{ subject, state: 'undone' }];
    if (replicasOf(now) !== params.replicas)
      return [{ subject, state: 'left', reason: 'somebody has scaled it since' }];
    const perform = () => patchObject(call, url, 'merge', { spec: { replicas } });
    return [{ subject, state: 'ready', action: { operation: 'scale', effect: 'write' }, perform }];
  },
};

const replicasOf = ({ spec }: KubeObject) => (spec as { replicas?: number }).replicas ?? 0;
