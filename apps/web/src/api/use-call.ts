import type { Envelope, ErrorData } from '@writ/sdk';
import { useState, useTransition } from 'react';
import { post } from './request.ts';

/** A request that a person makes. `error` is its refusal: a run that has failed or waits is no refusal. */
export function useCall<Data>(url: string) {
  const [error, setError] = useState<ErrorData>();
  const [isSending, startSending] = useTransition();
  const send = (body: object, then: (reply: Envelope<Data>) => void) =>
    startSending(async () => {
      const reply = await post<Data>(url, body);
      setError(reply.data ? undefined : (reply.error ?? undefined));
      then(reply);
    });
  return { send, error, isSending };
}
