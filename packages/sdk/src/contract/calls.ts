import { hasCode, toErrorData } from '@writ/kernel';
import { type Plan, resolveExecution } from '@writ/runtime';
import { failure, refusal, success } from '../api/envelope.ts';
import type { Writ } from '../api/writ.ts';
import type { Assembly } from '../assembly/assembly.ts';
import { compileTarget, locate, type Reader } from '../catalogue/sources.ts';

export function contractCalls({ cwd, project, served }: Assembly): Pick<Writ, 'resolveExecution'> {
  return {
    async resolveExecution({ capability, actor, ...request } = {}) {
      try {
        const current = await project();
        const { parts, charter } = current;
        const contract = (plan?: Plan | 'unknown') => resolveExecution(parts, charter, request, plan);
        if (capability === undefined) return success(await contract());
        if (!exists({ charter, cwd, actor, served }, capability)) return success(await contract('unknown'));
        return await compileTarget(current, { cwd, actor, served }, { capability }).then(
          async ({ plan }) => success(await contract(plan)),
          // A broken capability has no plan either, and its author needs to hear why.
          async (error) => refusal(toErrorData(error), await contract('unknown')),
        );
      } catch (error) {
        return failure(error);
      }
    },
  };
}

function exists(reader: Reader, name: string): boolean {
  try {
    locate(reader, name);
    return true;
  } catch (error) {
    return !hasCode(error, 'invalid');
  }
}
