// Gitea as a real OpenID Connect issuer. A person's address is NAME@example.com, and their organizations are their groups.
import { PASSWORD, type startGitea } from '../gitea.ts';

/** What is needed of a Playwright page. */
interface Tab {
  locator(selector: string): { click(): Promise<void>; fill(text: string): Promise<void> };
}

export function giteaIssuer(gitea: Awaited<ReturnType<typeof startGitea>>) {
  const owner = gitea.addUser('issuer-owner');
  const owners = new Map<string, number>();
  let applications = 0;

  async function teamOf(group: string): Promise<number> {
    if (!owners.has(group)) {
      await gitea.api(owner, 'POST', '/orgs', { username: group });
      owners.set(group, (await gitea.api(owner, 'GET', `/orgs/${group}/teams`))[0].id);
    }
    return owners.get(group) as number;
  }

  return {
    /** Registers the Writ servers at these URLs as one client, and returns their variables. */
    async register(...servers: string[]) {
      const { client_id, client_secret } = await gitea.api(owner, 'POST', '/user/applications/oauth2', {
        name: `writ-${++applications}`,
        redirect_uris: servers.map((url) => `${url}/auth/callback`),
        confidential_client: true,
      });
      return { WRIT_OIDC_ISSUER: gitea.url, WRIT_OIDC_CLIENT_ID: client_id, WRIT_OIDC_CLIENT_SECRET: client_secret };
    },

    async addPerson(name: string, groups: readonly string[] = []) {
      const user = gitea.addUser(name);
      for (const group of groups) await gitea.api(owner, 'PUT', `/teams/${await teamOf(group)}/members/${name}`);
      return { ...user, address: `${name}@example.com` };
    },

    /** From Writ's sign-in page, in a browser context of this person's own, for their first time with that client. */
    async signIn(tab: Tab, name: string) {
      await tab.locator('button:has-text("Continue with")').click();
      await tab.locator('#user_name').fill(name);
      await tab.locator('#password').fill(PASSWORD);
      await tab.locator('form[action*="/user/login"] button.primary').click();
      await tab.locator('#authorize-app').click();
    },
  };
}
