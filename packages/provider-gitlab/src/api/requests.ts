import { numberedPages, path, type Rest, view } from '@writ/forges';

/** A project's whole path is one segment. */
export const inProject = (repo: string, ...values: readonly (string | number)[]) => path('projects', repo, ...values);

/** The last page has an empty `x-next-page`. Totals are no guide: GitLab leaves them out of long lists. */
export const list = numberedPages({ per_page: 100 }, ({ headers }) => headers['x-next-page'] !== '');

export const viewer = async (call: Rest) => (await view<{ username: string }>(call, '/user')).username;
