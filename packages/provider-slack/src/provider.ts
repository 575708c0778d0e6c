import { defineProvider, type Environment, type Provider } from '@writ/engine-api';
import { WritError } from '@writ/kernel';
import { postMessage } from './post.ts';

const TOKEN = 'SLACK_BOT_TOKEN';
const ADDRESS = 'SLACK_API_URL';

/** Messages in one Slack workspace, as an app's bot. */
export const slackProvider: Provider = defineProvider({
  name: 'slack',
  summary: 'Messages in Slack',
  operations: [postMessage],
  variables: [ADDRESS],
  tokenVariables: [TOKEN],
  async connect(host) {
    const token = host.env[TOKEN]?.trim();
    if (!token) {
      throw new WritError('credential_missing', 'there is no Slack token', {
        hint: `Set ${TOKEN} to the bot token of a Slack app.`,
      });
    }
    if (/[^!-~]/.test(token)) {
      throw new WritError('invalid', `${TOKEN} holds a character that no token has`, {
        hint: 'Look for a space or line break inside it.',
      });
    }
    const headers = { authorization: `Bearer ${host.secret(TOKEN, token)}` };
    return { rest: { url: addressOf(host.env), headers: async () => headers, limits: { concurrency: 4 } } };
  },
});

function addressOf(env: Environment): string {
  const url = URL.parse(env[ADDRESS]?.trim() || 'https://slack.com/api');
  if (url && /^https?:$/.test(url.protocol)) return url.origin + (url.pathname.replace(/\/+$/, '') || '/api');
  throw new WritError('invalid', `${ADDRESS} is not an http or https address`, {
    hint: 'Write it like https://slack-gov.com/api.',
  });
}
