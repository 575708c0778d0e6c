import { numberedPages, ownerAndName, path, type Rest, view } from '@writ/forges';
import { isObject } from '@writ/kernel';

export const inRepo = (repo: string, ...values: readonly (string | number)[]) =>
  path('repos', ...ownerAndName(repo), ...values);

/** A server may give fewer than were asked for, so only its count or an empty page ends a list. */
export const list = numberedPages({ limit: 50 }, ({ headers, body }, seen) => {
  const total = headers['x-total-count'] ?? (isObject(body) ? body.total_count : undefined);
  return total === undefined || seen < Number(total);
});

export const viewer = async (call: Rest) => (await view<{ login: string }>(call, '/user')).login;
