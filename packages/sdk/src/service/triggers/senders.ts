import { createHmac } from 'node:crypto';

/** How one forge shows that a delivery is its own, and the headers in which it describes it. */
export interface Sender {
  readonly proof: string;
  /** What the header `proof` must hold. `payload` is the JSON in the body, which may be a form. */
  expected(secret: string, body: Uint8Array, payload: string): string;
  /** The first that is there names the delivery. */
  readonly ids: readonly [string, ...string[]];
  readonly type: string;
}

const signature = (secret: string, signed: Uint8Array | string) =>
  createHmac('sha256', secret).update(signed).digest('hex');

export const SENDERS: Readonly<Record<'github' | 'gitea' | 'gitlab', Sender>> = {
  github: {
    proof: 'X-Hub-Signature-256',
    expected: (secret, body) => `sha256=${signature(secret, body)}`,
    ids: ['X-GitHub-Delivery'],
    type: 'X-GitHub-Event',
  },
  gitea: {
    proof: 'X-Gitea-Signature',
    expected: (secret, _, payload) => signature(secret, payload),
    ids: ['X-Gitea-Delivery'],
    type: 'X-Gitea-Event',
  },
  // GitLab sends the secret itself. Older ones have no `Idempotency-Key`, which stays the same when it tries again.
  gitlab: {
    proof: 'X-Gitlab-Token',
    expected: (secret) => secret,
    ids: ['Idempotency-Key', 'X-Gitlab-Webhook-UUID'],
    type: 'X-Gitlab-Event',
  },
};
