import type { Provider } from '@writ/engine-api';
import { toErrorData } from '@writ/kernel';
import { loadCredentials } from '@writ/runtime';
import { agentLogins, checkSandbox } from '@writ/runtime/internal';
import type { ConfigReport } from '../api/replies.ts';
import type { Project } from '../assembly/assembly.ts';

type Check = ConfigReport['checks'][number];

/** Tries what this machine must offer the project. Only what the charter itself asks for can be an error. */
export async function checkSetUp({ charter, parts }: Project): Promise<Check[]> {
  const credentials = await loadCredentials(parts, charter);
  const host = { charter, parts, credentials };
  /** `look` gives nothing if there is nothing to try. */
  const check = async (
    kind: Check['kind'],
    name: string,
    ifNot: Check['status'],
    look: () => Promise<string | undefined> | undefined,
  ): Promise<Check[]> => {
    try {
      const detail = await look();
      return detail === undefined ? [] : [{ kind, name, status: 'ok', detail: credentials.secrets.mask(detail) }];
    } catch (thrown) {
      const { message, hint } = credentials.secrets.mask(toErrorData(thrown));
      return [{ kind, name, status: ifNot, detail: hint ? `${message.replace(/\.$/, '')}. ${hint}` : message }];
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
  // It fails on a fault in the charter's `agents`, which the caller reports, and which no sandbox can start with.
  const agents = await agentLogins(host).catch(() => undefined);
  const checks = await Promise.all([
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
    ...providers.map((provider) =>
      check('login', provider.name, 'warning', () => provider.loginCheck?.attempt(credentials.host(provider))),
    ),
    ...(agents ?? []).map(({ name, attempt }) => check('agent', name, 'warning', attempt)),
    agents ? checkSandbox(host).then((rows) => rows.map((row): Check => ({ kind: 'sandbox', ...row }))) : [],
  ]);
  return checks.flat();
}

const hasEndpoint = ({ connect, operations, catalogue }: Provider) =>
  connect && (catalogue || operations.some(({ transport }) => transport === 'rest' || transport === 'graphql'));
