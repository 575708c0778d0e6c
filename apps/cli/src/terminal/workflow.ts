// GitHub's runner obeys the commands that it finds in a step's output: `::NAME::` first on a line, and `##[NAME]` anywhere.

export const isGitHubActions = (env: NodeJS.ProcessEnv): boolean => env.GITHUB_ACTIONS === 'true';

// Its comparison may skip the characters that cannot be seen.
const UNSEEN = String.raw`[^\P{C}\n\r]*`;
const firstColon = () => new RegExp(String.raw`^((?:(?![\n\r\u2028\u2029])[\s\p{C}])*:)(?=${UNSEEN}:)`, 'gmu');
const firstHash = () => new RegExp(String.raw`#(?=${UNSEEN}#${UNSEEN}\[)`, 'gu');

/** A space goes between the marks of anything that would pass for a command. */
export const asPlainText = (text: string): string => text.replace(firstColon(), '$1 ').replace(firstHash(), '# ');

/** It parses to the same value. No line of JSON starts with a colon. */
export const asPlainJson = (json: string): string => json.replace(firstHash(), '\\u0023');

/** An annotation, whatever its message and properties hold. */
export function annotation(
  level: 'error' | 'warning' | 'notice',
  message: string,
  properties: Readonly<Record<string, string | number | undefined>>,
): string {
  const stated = Object.entries(properties).flatMap(([name, value]) =>
    value === undefined ? [] : `${name}=${String(value).replace(/[%\r\n:,]/g, encodeURIComponent)}`,
  );
  return `::${level} ${stated.join(',')}::${message.replace(/[%\r\n]/g, encodeURIComponent)}`;
}
