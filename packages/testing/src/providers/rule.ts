/** Each fault whose condition holds. */
export function faults(...found: readonly (string | false | undefined)[]): string[] {
  return found.filter((fault) => typeof fault === 'string');
}
