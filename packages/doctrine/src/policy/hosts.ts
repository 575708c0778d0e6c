import * as z from 'zod';

const HOST = /^(\*\.)?(\[[\da-f:.]+\]|[^\s/\\:@?#*]+)(?::(\d{1,5}|\*))?$/i;

/** `host`, `*.host`, `host:port` or `host:*`, respelled as a URL would: in lower case and ASCII. */
export const hostSchema = () =>
  z.string().transform((text, context) => {
    const [, subdomains = '', name = '', port] = HOST.exec(text) ?? [];
    const url = URL.parse(`http://${name}:${port === '*' ? '' : (port ?? '')}`);
    if (url) return `${subdomains}${url.hostname}${port ? `:${port === '*' ? port : Number(port)}` : ''}`;
    const hint = 'Write example.com, example.com:8443 or "*.example.com", with no scheme or path.';
    context.addIssue({ code: 'custom', message: `"${text}" is not a host`, params: { hint } });
    return z.NEVER;
  });
