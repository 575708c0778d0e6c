import type { LoginNeed, PlanItem, Provider } from '@writ/engine-api';
import { isLoginFailure } from '@writ/engine-api/internal';
import type { Judgement, Request } from '../classify/classify.ts';
import { knownOf, unknownIn } from '../classify/unknown.ts';
import type { RunContext } from '../model/context.ts';
import { itemsOf, type Plan } from '../model/plan.ts';
import { judgeClone } from '../placement/remote.ts';
import type { Certain } from './certain.ts';

/** Tries the logins that steps will need, and throws for one that is missing or refused. */
export interface LoginsAhead {
  ofOperation(step: Certain, request: Request, judgement: Judgement): Promise<void>;
  /** For a step that works in the clone of its `repo`. */
  ofRepo(step: Certain): Promise<void>;
}

/** Each try is a request, so a step that `for` repeats is tried for its first item only. */
export function loginsAhead(run: RunContext): LoginsAhead {
  const { plan, start } = run.state;
  const [operations, clones] = [new Set<PlanItem>(), new Set<PlanItem>()];
  const repos = new Set<string>();

  async function attempt(provider: Provider, need: LoginNeed): Promise<void> {
    const { loginCheck } = provider;
    if (!loginCheck || (loginCheck.setUpBy && runsProgramLike(plan, loginCheck.setUpBy))) return;
    // Any other failure may pass, or be mended by an earlier step.
    await loginCheck.attempt(run.credentials.host(provider), need).catch((error) => {
      if (isLoginFailure(error)) throw error;
    });
  }

  return {
    async ofOperation({ item, isRemote, repo, mayFail }, { provider, operation, params }, { decision }) {
      if (mayFail || !provider.loginCheck || !isNew(operations, item)) return;
      if (isRemote && (repo === undefined || !mayClone(repo))) return;
      const needsApproval = decision !== 'allow';
      await attempt(provider, {
        repo,
        operation: { name: operation.name, params: knownOf(params), awaited: unknownIn(params) },
        needsApproval,
      });
    },
    async ofRepo({ item, repo, mayFail }) {
      if (mayFail || repo === undefined || !isNew(clones, item) || !isNew(repos, repo) || !mayClone(repo)) return;
      for (const provider of run.parts.providers.values()) await attempt(provider, { repo, needsApproval: false });
    },
  };

  function mayClone(repo: string): boolean {
    return judgeClone(run, repo, start.actor).verdict.decision === 'allow';
  }
}

function isNew<T>(seen: Set<T>, value: T): boolean {
  return !seen.has(value) && Boolean(seen.add(value));
}

function runsProgramLike(plan: Plan, pattern: RegExp): boolean {
  return itemsOf(plan).some((item) => {
    const params = item.kind === 'primitive' && item.work.type === 'operation' ? item.work.params : {};
    return pattern.test(JSON.stringify(params.argv ?? []));
  });
}
