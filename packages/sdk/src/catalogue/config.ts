import { findCapability } from '@writ/charter';
import { didYouMean, type ErrorData } from '@writ/kernel';
import { agentProblems } from '@writ/runtime';
import { failure, refusal, success } from '../api/envelope.ts';
import type { Writ } from '../api/writ.ts';
import type { Assembly, Project } from '../assembly/assembly.ts';
import { capabilityCalls } from './capabilities.ts';
import { editionReport } from './edition.ts';
import { deadResources } from './resources.ts';
import { deadRules } from './rules.ts';
import { checkSetUp } from './set-up.ts';

export function configCalls(assembly: Assembly): Pick<Writ, 'checkConfig'> {
  return {
    async checkConfig() {
      try {
        const current = await assembly.project();
        for (const name of Object.keys(current.charter.providers ?? {}))
          await current.parts.providers.get(name)?.catalogue?.();
        const checks = [
          ...(await checkSetUp(current)),
          ...(await brokenCapabilities(assembly)),
          ...(await deadResources(current)).map(ruleCheck),
        ];
        const edition = await editionReport(current);
        const report = { project: current.charter.project, file: current.charter.file, checks, edition };
        const failures = [
          ...(await deadRules(current)).map(({ error }) => error),
          ...deadTriggers(current),
          ...(current.charter.broken ?? []).map(({ error }) => error),
          ...agentProblems(current.parts, current.charter),
          ...checks
            .filter(({ status }) => status === 'error')
            .map(({ detail }) => ({ code: 'invalid', message: detail })),
        ];
        return failures[0] ? refusal({ ...failures[0], failures }, report) : success(report);
      } catch (error) {
        return failure(error);
      }
    },
  };
}

/** One fails only the runs that use it, so it is a warning. */
async function brokenCapabilities(assembly: Assembly) {
  const { data } = await capabilityCalls(assembly).list();
  const detail = (name: string) => `it is not valid. See why with: writ validate ${name}`;
  return (data?.capabilities ?? [])
    .filter(({ valid }) => !valid)
    .map(({ name }) => ({ kind: 'capability', name, status: 'warning', detail: detail(name) }) as const);
}

function ruleCheck({ position, message }: ErrorData) {
  return { kind: 'rule', name: `${position?.file}:${position?.line}`, status: 'warning', detail: message } as const;
}

function deadTriggers({ charter }: Project): ErrorData[] {
  const problems: ErrorData[] = [];
  for (const [name, { capability, position }] of Object.entries(charter.triggers)) {
    if (findCapability(charter, capability) || /\.(md|ya?ml)$/.test(capability)) continue;
    const hint = didYouMean(capability, Object.keys(charter.capabilities));
    problems.push({
      code: 'invalid',
      message: `the trigger ${name} names no capability: "${capability}"`,
      hint,
      position,
    });
  }
  return problems;
}
