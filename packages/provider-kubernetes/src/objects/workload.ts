import { canonicalJson, type JsonObject, WritError } from '@writ/kernel';
import { type KubeObject, listObjects, mustReadObject } from './api.ts';
import { mustFindKind, type Rest } from './discovery.ts';
import { collectionPath } from './paths.ts';
import { type Located, locate, type Target } from './target.ts';

type Template = JsonObject & { readonly metadata?: JsonObject & { readonly labels?: JsonObject } };

export type Workload = KubeObject & {
  readonly kind: 'Deployment' | 'StatefulSet' | 'DaemonSet';
  readonly spec: {
    readonly replicas?: number;
    readonly paused?: boolean;
    readonly selector: { readonly matchLabels?: Readonly<Record<string, string>> };
    readonly template: Template;
    readonly updateStrategy?: { readonly type?: string; readonly rollingUpdate?: { readonly partition?: number } };
  };
};

export type Revision = { readonly number: number; readonly template: Template };

export async function readWorkload(
  call: Rest,
  params: Target & { kind: string },
): Promise<Located & { workload: Workload }> {
  const located = await locate(call, params);
  if (!/^(deployment|statefulset|daemonset)\//.test(located.label)) {
    throw new WritError('invalid', `${located.label} has no rollouts`, {
      hint: 'Name a deployment, a statefulset or a daemonset.',
    });
  }
  return { ...located, workload: (await mustReadObject(call, located.path)) as Workload };
}

/** The pod templates that a workload has had, newest first. */
export async function revisionsOf(call: Rest, { kind, metadata, spec }: Workload): Promise<Revision[]> {
  const keeper = await mustFindKind(call, kind === 'Deployment' ? 'replicaset' : 'controllerrevision');
  const labelSelector = Object.entries(spec.selector.matchLabels ?? {})
    .map((pair) => pair.join('='))
    .join(',');
  const candidates = await listObjects(call, collectionPath(keeper, metadata.namespace), { labelSelector });
  return candidates
    .filter((each) =>
      (each.metadata.ownerReferences as { uid: string }[] | undefined)?.some(({ uid }) => uid === metadata.uid),
    )
    .map((each) => ({
      number: Number(each.revision ?? each.metadata.annotations?.['deployment.kubernetes.io/revision'] ?? 0),
      template: asWritten(((each.data ?? each) as Workload).spec.template),
    }))
    .sort((a, b) => b.number - a.number);
}

export function sameTemplate(a: Template, b: Template): boolean {
  return canonicalJson(asWritten(a)) === canonicalJson(asWritten(b));
}

/** Takes out what a controller adds to its own copy of a template. */
function asWritten({ $patch, metadata = {}, ...template }: Template): Template {
  const { creationTimestamp, labels: { 'pod-template-hash': hash, ...labels } = {}, ...rest } = metadata;
  return { ...template, metadata: { ...rest, labels } };
}
