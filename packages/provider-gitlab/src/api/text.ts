// GitLab takes a line such as `/merge` or `/close` in a description or a comment as a command. With a backslash before
// it the line is shown the same, and does nothing.

const COMMAND = /^([ \t]*)(\\*\/[a-z_]+)(?=\s|$)/gim;
const ESCAPED = /^([ \t]*)\\(\\*\/[a-z_]+)(?=\s|$)/gim;

/** GitLab drops carriage returns, and the space around a text. */
export const asStored = (text: string) => text.replaceAll('\r', '').trim();

export const inert = (text: string | undefined) => text && asStored(text).replace(COMMAND, '$1\\$2');

export const asWritten = (text: string | null | undefined) => text?.replace(ESCAPED, '$1$2') || null;
