import { randomBytes } from 'node:crypto';
import type { Answered } from '../api/service.ts';
import type { Span } from './model.ts';

const TRACEPARENT = /^00-(?!0{32})([\da-f]{32})-(?!0{16})([\da-f]{16})-[\da-f]{2}$/;

export function requestSpan({ method, route, status, start, end, traceparent = '' }: Answered): Span {
  const [, trace = randomBytes(16).toString('hex'), parent] = TRACEPARENT.exec(traceparent) ?? [];
  return {
    trace,
    id: randomBytes(8).toString('hex'),
    parent,
    name: `${method} ${route}`,
    kind: 'SERVER',
    start,
    end,
    attributes: { 'http.request.method': method, 'http.route': route, 'http.response.status_code': status },
    error: status >= 500 ? String(status) : undefined,
  };
}
