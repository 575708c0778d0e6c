import type { Catalogue } from '@writ/engine-api';
import { field } from '@writ/forges';
import { catalogueOf } from '@writ/openapi';
import { ROUTES, SHAPES } from '../generated/routes.ts';
import { classifyRoute, effectOf, resourceOf } from './classify.ts';
import { names } from './names.ts';

/** A PUT sets a state, and so can be repeated. This one makes a commit. */
const STARTS = 'repository update-file';
/** A new token is in `sha1`, and the value of an Actions secret in `data`. */
const SECRETS: Readonly<Record<string, { secretParams?: string[]; secretOutput?: string[] }>> = {
  'user create-token': { secretOutput: ['sha1'] },
  ...Object.fromEntries(
    ROUTES.filter(({ path }) => path.endsWith('{secretname}')).map(({ name }) => [name, { secretParams: ['data'] }]),
  ),
  ...Object.fromEntries(
    ROUTES.filter(({ body }) => body?.authorization_header).map(({ name }) => [
      name,
      { secretParams: ['config.secret', 'authorization_header'], secretOutput: ['authorization_header'] },
    ]),
  ),
};

export const catalogue: Catalogue = catalogueOf(
  { routes: ROUTES, shapes: SHAPES },
  {
    why: "It is a route of Gitea's REST API.",
    repo: () => field.repo({ names }),
    effectOf,
    keepsSlashes: (route, name) => route.path.includes(`{+${name}}`),
    extend: (route, targetOf) => ({
      ...SECRETS[route.name],
      ...(route.method === 'PUT' && route.name !== STARTS && { recovery: 'idempotent' }),
      resource(params) {
        const { values, body } = targetOf(params);
        return resourceOf({ route, values }, body);
      },
      reach(params) {
        const { values, body } = targetOf(params);
        return { actions: classifyRoute({ route, values }, body) };
      },
    }),
  },
);
