import { decode } from '@writ/doctrine';
import { newId, toErrorData, WritError } from '@writ/kernel';
import type { RunView } from '@writ/runtime';
import { refusal, success } from '../api/envelope.ts';
import type { Envelope } from '../api/replies.ts';
import type { DriveOptions } from '../api/requests.ts';
import { outcomeOf } from '../runs/lookup.ts';
import { createFollower } from './follow.ts';
import { lost, notWrit, patiently, type ServerOptions, sendTo } from './http.ts';
import { placeFields, type Route, routesIn } from './routes.ts';

/** How long a start is repeated, under its key, when the server went away without a reply. */
const START_PATIENCE_MS = 60_000;

type Source = { readonly text: string | Uint8Array; readonly file?: string };
type Request = Partial<Source> & { readonly inputsFile?: Source; readonly idempotencyKey?: string };

/** Makes the SDK's calls on a server, by their names. */
export function createClient(server: ServerOptions) {
  const { url } = server;
  const send = sendTo(server);
  let known: { routes: Map<string, Route>; since: number } | undefined;

  async function meet(signal: AbortSignal | undefined) {
    const response = await send('/api/openapi.json', { signal });
    const routes = routesIn(await response.json().catch(() => undefined));
    if (routes.size === 0) throw notWrit(url, response);
    return { routes, since: Date.parse(response.headers.get('date') ?? '') || 0 };
  }

  async function ask(name: string, request: object, init: RequestInit): Promise<Envelope<unknown>> {
    const route = known?.routes.get(name);
    if (!route) {
      throw new WritError('invalid', `the server at ${url} does not offer "${name}"`, {
        hint: "Do it on the server's machine, or upgrade Writ there.",
      });
    }
    const { address, body } = placeFields(route, request);
    const response = await send(address, { ...init, method: route.method, body });
    return (await response.json().catch(lost(url))) as Envelope<unknown>;
  }

  const follow = createFollower(send, async (run, signal) => (await ask('show', { run }, { signal })).data as RunView);

  return async (name: string, given: Request, options: DriveOptions): Promise<Envelope<unknown>> => {
    const { signal, detach } = options;
    const { idempotencyKey = newId(), ...request } = asText(given);
    let run: RunView | undefined;
    try {
      known ??= await meet(signal);
      const headers = {
        'content-type': 'application/json',
        ...(name === 'run' && { 'idempotency-key': idempotencyKey }),
      };
      const call = () => ask(name, request, { headers, signal });
      const reply = await (name === 'run' ? patiently(START_PATIENCE_MS, signal, call) : call());
      const isMove = known.routes.get(name)?.method === 'POST' && 'waiting' in Object(reply.data);
      if (!isMove || detach) return reply;
      run = reply.data as RunView;
      const view = await follow(run.id, known.since, options);
      return name === 'cancel' && view.status === 'cancelled' ? success(view) : outcomeOf(view);
    } catch (thrown) {
      const error = signal?.aborted
        ? { code: 'interrupted', message: 'stopped listening to the server' }
        : toErrorData(thrown);
      if (!run) return refusal(error);
      return refusal({ ...error, hint: `The run stays on the server. See: writ show ${run.id}` }, run);
    }
  };
}

/** JSON carries no bytes. */
function asText({ inputsFile, ...request }: Request) {
  const textOf = ({ text, file = 'inline' }: Source) => decode(text, file);
  return {
    ...request,
    ...(request.text !== undefined && { text: textOf(request as Source) }),
    ...(inputsFile && { inputsText: textOf(inputsFile) }),
  };
}
