import { defineOperation, type Operation, type Provider } from '@writ/engine-api';
import { type JsonObject, WritError } from '@writ/kernel';
import * as z from 'zod';
import { type Forges, locate } from './locate.ts';

/** The parameters that say where an operation acts. */
const PLACES = {
  repo: 'An address, OWNER/NAME, or "." for the remote "origin"',
  owner: 'An organization, group or user, by its address or its name',
};

/** The operations that all these providers have, each performed by the one that serves the repository. */
export function forgeProvider(forges: Forges): Provider {
  const isShared = ({ name, raw }: Operation) =>
    !raw && forges.every(({ operations }) => operations.some((row) => row.name === name));
  let shared: Operation[] | undefined;
  return {
    name: 'forge',
    summary:
      'Repositories, issues, pull requests and releases on GitHub, Gitea or GitLab, whichever serves the repository',
    get operations() {
      shared ??= (forges.at(-1) ?? forges[0]).operations.filter(isShared).map(standFor);
      return shared;
    },
    router: {
      among: forges.map(({ name }) => name),
      by: ['repo', 'owner', 'name'],
      async choose(params, host) {
        // Only `repo create` has a `name` and no `repo`.
        const key = ['repo', 'owner', 'name'].find((each) => typeof params[each] === 'string');
        const { provider, name } = await locate(forges, key ? String(params[key]) : '', host);
        return { provider, params: key ? { ...params, [key]: name } : params };
      },
    },
  };
}

function standFor(row: Operation): Operation {
  const { name, summary, effect, positionals, transport } = row;
  return defineOperation({
    ...{ name, summary, effect, positionals, transport },
    why: "The repository's own forge performs it.",
    params: () => widened(row),
    output: () => row.output,
    resource: (params: JsonObject) => row.resource?.(params),
    perform: () => Promise.reject(new WritError('invalid', `"forge ${name}" has not been handed to a forge`)),
  });
}

/** The provider that is chosen checks the name by its own rules. */
function widened({ name, params }: Operation): z.ZodType<JsonObject> {
  const { shape } = params as unknown as z.ZodObject;
  const places = Object.entries({
    ...PLACES,
    ...(name === 'repo create' && { name: 'An address, OWNER/NAME or NAME' }),
  })
    .filter(([key]) => key in shape)
    .map(([key, about]) => {
      const text = z.string().min(1);
      return [key, (shape[key] instanceof z.ZodOptional ? text.optional() : text).describe(about)];
    });
  return z.strictObject({ ...shape, ...Object.fromEntries(places) }) as z.ZodType<JsonObject>;
}
