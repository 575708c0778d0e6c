import type { Post } from './marker.ts';
import type { Rest } from './requests.ts';

/** The login behind the credential. An app's token, which includes a workflow's, has none. */
export async function viewerLogin(call: Rest): Promise<string | undefined> {
  const reply = await call({ method: 'GET', url: '/user', accept: [403] });
  return reply.status === 403 ? undefined : (reply.body as { login: string }).login;
}

/** Anyone can paste a marker into a post, so only one's own posts count. An app knows only that it is a bot. */
export function writtenBy(login: string | undefined): (post: Post) => boolean {
  return ({ user }) => (login === undefined ? user?.type === 'Bot' : user?.login === login);
}

/** GitHub's names ignore case. */
export function sameName(a: string | undefined, b: string): boolean {
  return a?.toLowerCase() === b.toLowerCase();
}
