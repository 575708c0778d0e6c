/** A library's sentence, to follow a colon in one of ours. */
export const lowerFirst = (text: string) => text.charAt(0).toLowerCase() + text.slice(1);

/** A user's text, on one line and short enough to quote in a message. */
export function shorten(text: string): string {
  const line = text.slice(0, 200).trim().replace(/\s+/g, ' ');
  return line.length > 80 ? `${line.slice(0, 79)}…` : line;
}
