/** A kind of object, and where the API serves it. */
export interface Kind {
  readonly kind: string;
  /** Empty for the core group. */
  readonly group: string;
  readonly version: string;
  readonly plural: string;
  readonly namespaced: boolean;
  readonly shortNames: readonly string[];
}

/** Stands for the namespace of an object that has none. No real namespace can have this name. */
export const NO_NAMESPACE = '-';

/** Add-ons use `k8s.io` too, and their kinds can share a name with these groups' kinds. */
const OWN_GROUPS = `admissionregistration apiextensions apiregistration authentication authorization certificates
  coordination discovery events flowcontrol.apiserver networking node rbac.authorization resource scheduling
  storage`.split(/\s+/);

/** `Kind:plural:shortName…`, with `*` before a kind that belongs to the whole cluster. */
const STABLE = {
  v1: `Pod:pods:po Service:services:svc ConfigMap:configmaps:cm Secret:secrets ServiceAccount:serviceaccounts:sa
    PersistentVolumeClaim:persistentvolumeclaims:pvc Event:events:ev *PersistentVolume:persistentvolumes:pv
    *Namespace:namespaces:ns *Node:nodes:no`,
  'apps/v1': `Deployment:deployments:deploy StatefulSet:statefulsets:sts DaemonSet:daemonsets:ds
    ReplicaSet:replicasets:rs ControllerRevision:controllerrevisions`,
  'batch/v1': 'Job:jobs CronJob:cronjobs:cj',
  'networking.k8s.io/v1': 'Ingress:ingresses:ing',
  'rbac.authorization.k8s.io/v1': `Role:roles RoleBinding:rolebindings *ClusterRole:clusterroles
    *ClusterRoleBinding:clusterrolebindings`,
  'apiextensions.k8s.io/v1': '*CustomResourceDefinition:customresourcedefinitions:crd:crds',
};

/** The kinds that every cluster serves in the same place, which therefore need no discovery. */
export const STABLE_KINDS: readonly Kind[] = Object.entries(STABLE).flatMap(([apiVersion, rows]) =>
  rows.split(/\s+/).map((row) => {
    const [kind = '', plural = '', ...shortNames] = row.replace('*', '').split(':');
    return { ...splitApiVersion(apiVersion), kind, plural, shortNames, namespaced: !row.startsWith('*') };
  }),
);

export function splitApiVersion(apiVersion: string): Pick<Kind, 'group' | 'version'> {
  const [version = '', group = ''] = apiVersion.split('/').reverse();
  return { group, version };
}

export function apiVersionOf({ group, version }: Pick<Kind, 'group' | 'version'>): string {
  return group ? `${group}/${version}` : version;
}

/** The one spelling of a kind in policy: lower case and singular, with its group unless that is Kubernetes' own. */
export function spell({ kind, group }: Pick<Kind, 'kind' | 'group'>): string {
  return isBuiltIn(group) ? kind.toLowerCase() : `${kind.toLowerCase()}.${group}`;
}

export function isBuiltIn(group: string): boolean {
  return !group.includes('.') || OWN_GROUPS.some((name) => group === `${name}.k8s.io`);
}

/** The kinds that a word such as `deploy`, `Deployments` or `deployments.v1.apps` can mean. Names beat short names. */
export function kindsNamed(word: string, kinds: readonly Kind[]): Kind[] {
  const [name = '', suffix] = word.toLowerCase().split(/\.(.*)/s);
  const inGroup = kinds.filter(({ group, version }) => [undefined, group, `${version}.${group}`].includes(suffix));
  const byName = inGroup.filter(({ kind, plural }) => name === plural || name === kind.toLowerCase());
  return byName.length > 0 ? byName : inGroup.filter(({ shortNames }) => shortNames.includes(name));
}
