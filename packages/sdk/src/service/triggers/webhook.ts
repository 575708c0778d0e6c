import { canonicalJson, type Json, sha256, toErrorData, WritError } from '@writ/kernel';
import { loadCredentials } from '@writ/runtime';
import type { Delivery, Firing, Notice } from '../../api/service.ts';
import type { Assembly, Project } from '../../assembly/assembly.ts';
import { type Delivered, deliveriesOf } from './deliveries.ts';
import type { Fire } from './fire.ts';
import { SENDERS, type Sender } from './senders.ts';

/** How long a signing key is remembered, so that strangers' requests cannot keep a password manager busy. */
const REMEMBER_MS = 60_000;

/** Checks each delivery's signature before its payload is parsed. */
export function createWebhooks(assembly: Assembly, fire: Fire, onNotice: (notice: Notice) => void) {
  const secretOf = createKeyring();
  /** The sender is still a stranger, and an error may quote the charter. */
  const hide = (error: unknown): never => {
    onNotice({ message: 'cannot check a delivery', error: toErrorData(error) });
    throw new WritError('unavailable', "the delivery cannot be checked; the server's log says why", {
      retryable: true,
    });
  };
  return async (delivery: Delivery): Promise<Firing> => {
    const name = delivery.trigger;
    const today = await assembly.project().catch(hide);
    const { project, triggers } = today.charter;
    const trigger = Object.hasOwn(triggers, name) ? triggers[name] : undefined;
    if (!trigger?.webhook) throw new WritError('not_found', `there is no webhook trigger "${name}"`);
    const secret = await secretOf(today, trigger.webhook.secret).catch(hide);
    const record = async (result: Omit<Delivered, 'trigger' | 'at'>) =>
      deliveriesOf(await assembly.store(), project).add({ trigger: name, at: Date.now(), ...result });
    const event = await read(SENDERS[trigger.webhook.verify], secret, delivery).catch(async (error) => {
      await record({ outcome: 'refused', reason: toErrorData(error).message });
      throw error;
    });
    const { id, type } = event;
    if (type !== 'ping') return fire({ project, name, trigger, id, type, event });
    const ignored = { outcome: 'ignored', reason: 'it is a ping' } as const;
    await record({ ...ignored, id, type });
    return { ...ignored, run: null };
  };
}

/** A delivery's event, if it is the sender's own. */
async function read(sender: Sender, secret: string, { headers, body }: Delivery) {
  const header = (name: string) => headers[name.toLowerCase()] ?? '';
  const payload = payloadOf(body, headers['content-type']);
  // Hashes are compared, so that the time taken says nothing about the signature.
  if (!header(sender.proof) || sha256(header(sender.proof)) !== sha256(sender.expected(secret, body, payload))) {
    throw new WritError('unauthorized', `the ${sender.proof} header is missing or does not match`, {
      hint: 'Give the sender the same secret as the trigger.',
    });
  }
  const [id, type] = [sender.ids.map(header).find(Boolean), header(sender.type)];
  if (!id) throw new WritError('invalid', `the delivery has no ${sender.ids[0]} header`);
  return { id, type, body: type === 'ping' ? null : parsePayload(payload) };
}

function createKeyring() {
  const known = new Map<string, { readonly until: number; readonly value: Promise<string> }>();
  return ({ parts, charter }: Project, name: string): Promise<string> => {
    const secrets = Object.fromEntries(Object.entries(charter.secrets).filter(([each]) => each === name));
    const source = canonicalJson(secrets);
    const found = known.get(source);
    if (found && found.until > Date.now()) return found.value;
    const value = loadCredentials(parts, { ...charter, secrets }).then((credentials) => credentials.secret(name));
    known.set(source, { until: Date.now() + REMEMBER_MS, value });
    return value;
  };
}

/** A forge sends JSON, or a form whose `payload` is JSON. */
function payloadOf(body: Uint8Array, contentType = ''): string {
  const text = new TextDecoder().decode(body);
  const form = contentType.startsWith('application/x-www-form-urlencoded') ? new URLSearchParams(text) : undefined;
  return form?.get('payload') ?? text;
}

function parsePayload(payload: string): Json {
  try {
    return JSON.parse(payload);
  } catch {
    throw new WritError('invalid', "the delivery's body is not JSON");
  }
}
