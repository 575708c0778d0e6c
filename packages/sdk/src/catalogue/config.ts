import { findCapability } from '@writ/charter';
import type { Provider } from '@writ/engine-api';
import { didYouMean, type ErrorData, toErrorData } from '@writ/kernel';
import { agentProblems, loadCredentials } from '@writ/runtime';
import type { ConfigReport, Writ } from '../api.ts';
import type { Assembly, Project } from '../assembly.ts';
import { failure, refusal, success } from '../envelope.ts';
import { deadRules } from './rules.ts';

type Check = ConfigReport['checks'][number];

export function configCalls({ project }: Assembly): Pick<Writ, 'checkConfig'> {
  return {
    async checkConfig() {
      try {
        const current = await project();
        const checks = await checksOf(current);
        const report = { project: current.charter.project, file: current.charter.file, checks };
        const failures = [
          ...(await deadRules(current)).map(({ error }) => error),
          ...deadTriggers(current),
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

async function checksOf({ charter, parts }: Project): Promise<Check[]> {
  const credentials = await loadCredentials(parts, charter);
  const check = async (
    kind: Check['kind'],
    name: string,
    ifNot: Check['status'],
    look: () => Promise<string>,
  ): Promise<Check> => {
    try {
      return { kind, name, status: 'ok', detail: await look() };
    } catch (thrown) {
      const { message, hint } = credentials.secrets.mask(toErrorData(thrown));
      return { kind, name, status: ifNot, detail: hint ? `${message}. ${hint}` : message };
    }
  };
  const program = (name: string, ifNot: Check['status']) =>
    check('program', name, ifNot, async () => {
      const path = await parts.processes.which(name, { cwd: charter.project, path: credentials.childEnv.PATH ?? '' });
      return path ?? Promise.reject(new Error(`${name} is not installed`));
    });

  const providers = [...parts.providers.values()];
  const listed = (charter.policy.programs ?? []).filter((name) => !name.includes('*'));
  const needed = new Set(providers.flatMap(({ operations }) => operations.flatMap((row) => row.program ?? [])));
  return Promise.all([
    ...Object.keys(charter.secrets).map((name) =>
      check('secret', name, 'error', async () => credentials.secret(name) && 'set'),
    ),
    ...listed.map((name) => program(name, 'error')),
    ...[...needed].filter((name) => !listed.includes(name)).map((name) => program(name, 'warning')),
    ...providers.filter(hasEndpoint).map((provider) =>
      check('credential', provider.name, 'warning', async () => {
        const { rest, graphql } = await credentials.connect(provider, {});
        return `found for ${(rest ?? graphql)?.url}, and not tried`;
      }),
    ),
  ]);
}

const hasEndpoint = ({ connect, operations }: Provider) =>
  connect && operations.some(({ transport }) => transport === 'rest' || transport === 'graphql');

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
