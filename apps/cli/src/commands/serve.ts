import { once } from 'node:events';
import { join } from 'node:path';
import { type Notice, type Writ, WritError } from '@writ/sdk';
import { serve } from '@writ/server';
import { defineCommand } from '../frame/command.ts';
import { success } from '../frame/reply.ts';
import { renderError } from '../render/error.ts';
import { lines } from '../terminal/layout.ts';
import { cyan, dim, green } from '../terminal/style.ts';

/** The build copies the page beside the bundle. */
const PAGE = join(import.meta.dirname, 'web');

export default defineCommand({
  flags: {
    host: { value: 'ADDRESS', help: 'The address to listen on. Default: 127.0.0.1' },
    port: { value: 'N', help: 'Default: 7717. With 0, any free one' },
    url: { value: 'URL', help: 'Where people reach it, if behind a proxy or under a name' },
  },
  examples: ['writ serve', 'writ serve --host 0.0.0.0 --url https://writ.example.com'],
  async run({ flags }, { writ, out, err, json, interruption }) {
    const signal = interruption();
    const onNotice = ({ message, run, error }: Notice) =>
      err.print(
        lines(`${dim(new Date().toISOString())} ${message}${run ? `: ${run}` : ''}`, error && renderError(error)),
      );
    const server = await serve(writ, { ...flags, port: portOf(flags.port), web: PAGE, onNotice });
    // Where people sign in under their own names, nobody needs a token that can approve anything.
    const issuer = process.env.WRIT_OIDC_ISSUER;
    const token = issuer ? undefined : await firstToken(writ);
    const signIn = token ? `${server.url}/#token=${token}` : null;
    if (json) out.printJson(success({ url: server.url, port: server.port, signIn }));
    else {
      out.print(
        lines(
          `${green('✓')} Writ is listening at ${cyan(server.url)}`,
          signIn && `  Sign in: ${cyan(signIn)}`,
          signIn && dim('  This link can run and approve anything, and is shown only once.'),
          issuer && dim(`  People sign in at ${issuer}, which must know the redirect URI ${server.url}/auth/callback`),
          dim(
            `  To let someone in: ${issuer ? 'list them under "access" in writ.yaml' : 'writ token create NAME --role viewer'}`,
          ),
        ),
      );
    }
    if (!signal.aborted) await once(signal, 'abort');
    err.print('Stopping once the steps in flight have finished. Press Ctrl-C again to stop now.');
    await server.close();
    return undefined;
  },
});

function portOf(text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new WritError('invalid', `--port must be a number from 0 to 65535, but got "${text}"`);
}

/** A project without any token gets one for whoever starts its server. */
async function firstToken({ tokens }: Writ): Promise<string | undefined> {
  if ((await tokens.list()).data?.tokens.length !== 0) return undefined;
  return (await tokens.create({ name: 'owner', role: 'approver' })).data?.token;
}
