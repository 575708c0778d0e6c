import { existsSync, readFileSync } from 'node:fs';
import { authoringSkill, WritError } from '@writ/sdk';
import { mcpVariables } from '@writ/sdk/internal';
import type { Session } from '../frame/command.ts';
import { choose } from '../terminal/prompt.ts';
import { HOSTS, type Host, type HostName } from './table.ts';

/** A file for `init` to write. `extends` marks new content that holds all of the old. */
export type Draft = { readonly file: string; readonly content: string; readonly extends?: boolean };

/** The files that make Writ a tool and a skill of these agents, in this project only. Nothing is written yet. */
export async function registration(names: readonly HostName[]): Promise<Draft[]> {
  if (names.length === 0) return [];
  const [skill, variables] = await Promise.all([authoringSkill(), mcpVariables()]);
  return [...new Set(names)].flatMap((name) => [
    settingsOf(HOSTS[name], variables),
    { file: HOSTS[name].skill, content: skill },
  ]);
}

/** Asks about each agent that is installed and has not been set up. */
export async function offerHosts({ writ, interruption }: Session): Promise<HostName[]> {
  const agents = (await writ.agents()).data?.agents ?? [];
  const accepted: HostName[] = [];
  for (const name of Object.keys(HOSTS) as HostName[]) {
    const { title, settings, skill } = HOSTS[name];
    if (existsSync(skill) || !agents.some((agent) => agent.name === name && agent.installed)) continue;
    const answer = await choose(`Let ${title} use Writ here (${settings}, ${skill})?`, ['yes', 'no'], interruption());
    if (answer === 'yes') accepted.push(name);
  }
  return accepted;
}

function settingsOf({ settings: file, withWrit }: Host, variables: readonly string[]): Draft {
  try {
    const before = existsSync(file) ? readFileSync(file, 'utf8') : undefined;
    const content = withWrit(before ?? '', variables);
    return { file, content, extends: before !== undefined && content !== before };
  } catch (error) {
    throw new WritError('invalid', `cannot add Writ to ${file}: ${(error as Error).message.split('\n')[0]}`, {
      hint: 'Nothing was written. Mend the file, or add a server to it by hand whose command is: writ mcp',
    });
  }
}
