import { runBranch } from '@writ/engine-api';
import { canonicalJson, sha256 } from '@writ/kernel';
import type { RunContext } from '../model/context.ts';
import type { PlannedStep } from '../model/plan-view.ts';

/** The same for two plans of the same work, though each has its own id and time, and may be made in another checkout. */
export function planDigest({ id, state: { start }, credentials }: RunContext, steps: readonly PlannedStep[]): string {
  const writes = steps
    .filter(({ effect = 'read' }) => effect !== 'read')
    .map(({ path, state, action, effect, resource, params, knownLater, changes }) => ({
      path,
      state,
      action,
      effect,
      resource,
      params,
      knownLater,
      changes,
    }));
  const { plan, charter, inputs, actor, project } = start;
  const whole = JSON.stringify({ plan, charter, inputs, actor, writes }, (key, value) =>
    key === 'position' && value?.line ? undefined : value,
  );
  const passing = [runBranch(id), id, new Date(start.at).toISOString(), JSON.stringify(project).slice(1, -1)];
  // Sealed first, since the hash of a short secret would give it away.
  const text = canonicalJson(credentials.secrets.seal(JSON.parse(whole)));
  return sha256(passing.reduce((rest, each) => rest.replaceAll(each, '\0'), text));
}
