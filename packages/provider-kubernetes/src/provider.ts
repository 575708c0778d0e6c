import { delimiter, resolve } from 'node:path';
import { defineProvider, type Provider } from '@writ/engine-api';
import { classifyKubectl } from './classify/kubectl.ts';
import { classifyRequest } from './classify/request.ts';
import { complete } from './complete.ts';
import { endpointFor } from './connection/endpoint.ts';
import { CLOUD_LOGINS } from './connection/exec-plugin.ts';
import { kubeconfigPaths, loadKubeconfig, selectContext } from './connection/kubeconfig.ts';
import { kubectlWroteNothing } from './connection/refusal.ts';
import { secretFinder } from './objects/secrets.ts';
import { apply } from './operations/apply.ts';
import { remove } from './operations/delete.ts';
import { get, list, logs } from './operations/read.ts';
import { rolloutRestart, rolloutUndo } from './operations/rollout.ts';
import { rolloutStatus } from './operations/rollout-status.ts';
import { scale } from './operations/scale.ts';
import { stale } from './operations/stale.ts';

/** The `kubernetes` operations, and the classifiers that give kubectl and raw requests the same names in policy. */
export const kubernetesProvider: Provider = defineProvider({
  name: 'kubernetes',
  summary: 'Read, apply, scale and roll out objects in a Kubernetes cluster',
  resourceForm: () => ({ name: 'CONTEXT/NAMESPACE/KIND/NAME', fewestParts: 4 }),
  operations: [get, list, logs, stale, apply, remove, scale, rolloutStatus, rolloutRestart, rolloutUndo],
  variables: ['KUBECONFIG', ...CLOUD_LOGINS],
  secretPaths: (env) => [...kubeconfigPaths(env), ...(env.HOME ? [`${env.HOME}/.kube`] : [])],
  secretFinder,
  connectBy: ['context'],
  async connect(host, { context }) {
    const selected = selectContext(await loadKubeconfig(host), context as string | undefined);
    return { rest: await endpointFor(selected, host), env: { KUBECONFIG: host.env.KUBECONFIG ?? '' } };
  },
  complete,
  completeBy: ['context', 'namespace', 'kind', 'name', 'manifest'],
  programs: { kubectl: classifyKubectl },
  wroteNothing: kubectlWroteNothing,
  // The program starts in the step's directory, where a relative path would name another file.
  programEnvironment: (env) => ({
    KUBECONFIG: kubeconfigPaths(env)
      .map((path) => resolve(path))
      .join(delimiter),
  }),
  steeringVariables: /^KUBE/i,
  classifyRequest,
});
