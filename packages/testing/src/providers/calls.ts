import type {
  CommandRequest,
  FileRequest,
  GraphqlRequest,
  Operation,
  OperationContext,
  RestRequest,
} from '@writ/engine-api';
import { type JsonObject, toErrorData, WritError } from '@writ/kernel';
import { fieldsOf } from '@writ/runtime';
import { faults } from './rule.ts';

type Request = Partial<RestRequest & GraphqlRequest & CommandRequest & Pick<FileRequest, 'kind'>>;
type Use = (params: JsonObject, context: OperationContext) => Promise<unknown>;

/** Text that would add a segment, a query or an option, and how a request shows that it has. */
const MISREADINGS = [
  { text: 'a/../b', shows: ({ url }: Request) => url?.includes('/../'), as: 'a step up its path' },
  { text: 'a?b=c', shows: ({ url }: Request) => url?.includes('a?b=c'), as: 'a query' },
  {
    text: '--option',
    shows: ({ argv = [] }: Request) => argv.find((word) => /^--(option)?$/.test(word)) === '--option',
    as: 'an option',
  },
];

/** What an operation does when each of its calls fails. They see the calls that it makes before any reply. */
export const CALL_RULES: Readonly<Record<string, (row: Operation, params: JsonObject) => Promise<string[]>>> = {
  'reads, previews, pins and probes send no write': async (row, params) => {
    const probe = typeof row.recovery === 'object' ? row.recovery : undefined;
    const perform = row.effect === 'read' ? row.perform : undefined;
    const uses = {
      perform,
      preview: row.preview,
      pin: row.pin,
      before: probe?.before,
      find: probe?.find,
      ...undoUses(row),
    };
    const found = Object.entries(uses).map(async ([name, use]) => {
      return use && (await attempt(use, params)).requests.some(isWrite) && `sends a write in ${name}`;
    });
    return faults(...(await Promise.all(found)));
  },

  'a call that fails makes its operation fail, with a WritError': async (row, params) => {
    const { requests, thrown } = await attempt(row.perform, params);
    if (thrown === undefined) return faults(requests.length > 0 && 'succeeds although its call failed');
    if (!(thrown instanceof WritError)) return [`throws a plain error: ${toErrorData(thrown).message}`];
    return faults(requests.length === 0 && `makes no call, so it needs other "examples": ${thrown.message}`);
  },

  'an undo looks before it says how a write stands': async (row, params) => {
    const { inspect } = undoUses(row);
    if (!inspect) return [];
    const states: string[] = [];
    await attempt(async (...given) => states.push(...(await inspect(...given)).map(({ state }) => state)), params);
    return faults(
      states.some((state) => state !== 'left') &&
        'has an undo that finds a write ready or undone, although every call failed',
    );
  },

  'a value cannot add a path segment, a query or an option': async (row, params) => {
    const trials = Object.keys(row.raw ? {} : fieldsOf(row).fields).flatMap((name) =>
      MISREADINGS.map(async ({ text, shows, as }) => {
        const given = [text, [text]]
          .map((value) => row.params.safeParse({ ...params, [name]: value }).data)
          .find(Boolean);
        return given && (await attempt(row.perform, given)).requests.some(shows) && `lets "${name}" become ${as}`;
      }),
    );
    return faults(...(await Promise.all(trials)));
  },
};

/** An undo's functions, asked about a write of which only the parameters are known. */
function undoUses({ undo }: Operation) {
  return {
    "its undo's before": undo?.before,
    inspect:
      undo &&
      ((params: JsonObject, context: OperationContext) =>
        undo.inspect({ params, output: {}, before: {}, pinned: {} }, context)),
  };
}

async function attempt(use: Use, params: JsonObject): Promise<{ requests: Request[]; thrown: unknown }> {
  const requests: Request[] = [];
  const fail = async (): Promise<never> => {
    throw new WritError('denied', 'a conformance check refuses every call');
  };
  const call = (request: Request) => {
    requests.push(request);
    return fail();
  };
  try {
    await use(params, { call, key: '0'.repeat(32), sleep: fail } as OperationContext);
    return { requests, thrown: undefined };
  } catch (thrown) {
    return { requests, thrown };
  }
}

/** A command line does not say whether it writes. */
function isWrite({ method = 'GET', query, writes, kind = 'read' }: Request): boolean {
  const changes = !['GET', 'HEAD'].includes(method) && query?.dryRun === undefined;
  return changes || writes === true || !['read', 'stat', 'list'].includes(kind);
}
