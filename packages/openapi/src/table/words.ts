/** The lower-case words of a name in any spelling: `listSSHKeys` is list, ssh, keys. */
export function wordsOf(name: string): string[] {
  const spaced = name.replace(/([a-z\d])([A-Z])/g, '$1 $2').replace(/([A-Z])([A-Z](?!s\b)[a-z])/g, '$1 $2');
  return spaced.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];
}

/** The segments of a path that hold no value. */
export const fixedSegments = (path: string): string[] => path.split('/').filter((part) => part && !part.includes('{'));
