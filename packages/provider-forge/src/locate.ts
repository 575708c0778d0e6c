import type { Provider, ProviderHost } from '@writ/engine-api';
import { WritError } from '@writ/kernel';

/** A repository or an owner, in the terms of the provider that serves it. */
export type Located = { readonly provider: string; readonly name: string };
/** The first serves a plain name, unless the project's `origin` is at another. */
export type Forges = readonly [Provider, ...Provider[]];

const SCP = /^(?:[^@/\s]+@)?([^:/\s]+):(?!\/\/)(.+)$/;

/** Decides by the address and the user's environment alone: it asks no server. */
export async function locate(forges: Forges, given: string, host: ProviderHost): Promise<Located> {
  if (given === '.') {
    const origin = await host.origin?.();
    if (origin) return byAddress(forges, origin, host);
    throw new WritError('invalid', '"." stands for the remote "origin", and this project has none', {
      hint: "Give the repository's address, or OWNER/NAME.",
    });
  }
  if (urlOf(given)) return byAddress(forges, given, host);
  const [first, ...others] = forges;
  // Most users have one forge, and git need not be asked.
  const origin = serversOf(others, host).length > 0 ? urlOf((await host.origin?.()) ?? '') : undefined;
  return { provider: (origin && serving(forges, origin, host)?.provider) ?? first.name, name: given };
}

function byAddress(forges: Forges, address: string, host: ProviderHost): Located {
  const url = urlOf(address);
  const found = url && serving(forges, url, host);
  if (found) return found;
  // An address may hold a password, so only its host is shown.
  if (!url)
    throw new WritError('invalid', 'the remote "origin" is not at a forge', { hint: "Give the repository's address." });
  const origin = isWeb(url) ? url.origin : `https://${url.hostname}`;
  const setUps = forges.flatMap((provider) => provider.forges ?? []).map((forge) => forge.setUp(origin));
  throw new WritError('credential_missing', `no forge is set up for ${origin}`, { hint: `Set, ${setUps.join('; ')}.` });
}

/** An SSH address has a port of its own and no folder, so only its host counts. */
function serving(forges: readonly Provider[], url: URL, host: ProviderHost): Located | undefined {
  const server = serversOf(forges, host).find(({ base }) =>
    isWeb(url)
      ? url.origin === base.origin && url.pathname.startsWith(base.pathname)
      : url.hostname.toLowerCase() === base.hostname,
  );
  const path = url.pathname.slice(isWeb(url) ? server?.base.pathname.length : 1);
  return server && { provider: server.provider, name: path.replace(/(\.git)?\/*$/, '') };
}

function serversOf(forges: readonly Provider[], { env }: ProviderHost) {
  return forges.flatMap(({ name, forges = [] }) =>
    forges.flatMap((forge) => {
      const address = (forge.address ?? forge.origin)(env);
      return address ? { provider: name, base: new URL(`${address}/`) } : [];
    }),
  );
}

function urlOf(address: string): URL | undefined {
  const url = URL.parse(address.replace(SCP, (_, host, path) => `ssh://${host}/${path.replace(/^\//, '')}`));
  return url?.hostname ? url : undefined;
}

const isWeb = (url: URL) => /^https?:$/.test(url.protocol);
