import { type Command, type CommandAction, isKnown, requestsOf, withoutStandIns, withStandIns } from '@writ/commands';
import type { Provider } from '@writ/engine-api';
import type { Classifier } from '../model/action.ts';
import { claimRequest } from './claims.ts';

interface Sent {
  readonly classified: CommandAction;
  readonly provider?: Provider;
  readonly host: string;
}

const LOOPBACK = /^(localhost|.+\.localhost|127\.[\d.]+|\[::1\]|0\.0\.0\.0)$/;

/** What `curl` or `wget` does, in the words of the provider that claims the origin, or else of the `http` provider. */
export async function requestsIn(
  classifier: Pick<Classifier, 'providers' | 'host'>,
  command: Command,
): Promise<Sent[]> {
  const { requests = [], unclear } = requestsOf(command) ?? {};
  const sent: Sent[] = [];
  for (const request of requests) {
    const method = withStandIns(request.method).toUpperCase();
    const url = URL.parse(withStandIns(request.url));
    const body = request.body === undefined ? undefined : withStandIns(request.body);
    const hasOrigin = isKnown(request.url) || /^\w+:\/\/([^/]+\/|localhost:|127\.0\.0\.1:)/.test(request.url.prefix);
    const origin = isKnown(request.url) ? url : hasOrigin ? URL.parse(request.url.prefix) : null;
    const claim = url && origin ? await claimRequest(classifier, { method, url: url.href, body }) : undefined;
    const own: CommandAction = {
      operation: method === 'HEAD' ? 'get' : method.toLowerCase(),
      effect: /^(GET|HEAD|OPTIONS)$/.test(method) ? 'read' : /^(POST|PUT|PATCH)$/.test(method) ? 'write' : 'destroy',
      ...(url && origin && { resource: url.host.replace(/\.(?=:|$)/, '') + url.pathname }),
      ...(origin && LOOPBACK.test(origin.hostname) && { local: true }),
    };
    const isKnownInFull = [request.method, request.url, request.body ?? ''].every(isKnown);
    const actions = (claim?.actions ?? [own]).map(withoutStandIns).flatMap((action): CommandAction[] => {
      // A request that a provider cannot read is a write for certain, and may be worse.
      const isGuess = !isKnownInFull && action.effect === 'destroy' && method !== 'DELETE';
      const worst = {
        ...action,
        effect: 'destroy',
        detail: unclear ?? action.detail,
        unclear: true,
        possible: true,
      } as const;
      return isGuess ? [{ ...action, effect: 'write' }, worst] : unclear && claim ? [action, worst] : [action];
    });
    const isOpen = unclear !== undefined && !claim;
    for (const action of actions) {
      const classified: CommandAction =
        isOpen && action.effect === 'read' ? { ...action, effect: 'write', local: true } : action;
      sent.push({ classified, provider: claim?.provider, host: origin?.host ?? '' });
    }
  }
  return sent;
}
