import { findKind, type Rest } from '../objects/discovery.ts';
import { NO_NAMESPACE, spell } from '../objects/kinds.ts';
import { resourceOf, type Target } from '../objects/target.ts';

/** The policy resource of an object whose kind is spelled in any way that the cluster knows. */
export async function resourceNamed(call: Rest, target: Target & { kind: string }): Promise<string | undefined> {
  const kind = await findKind(call, target.kind);
  return kind && resourceOf({ ...target, kind: spell(kind), ...(!kind.namespaced && { namespace: NO_NAMESPACE }) });
}
