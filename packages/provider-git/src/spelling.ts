const KNOWN_SCHEME = /^(https?|ssh|git|git\+ssh|ssh\+git|file):\/\//;

/** For `ext::…` or `other://…` git starts a program that the address chooses. */
export function namesHelper(address: string): boolean {
  return /^[a-z0-9][a-z0-9+.-]*(::|:\/\/)/i.test(address) && !KNOWN_SCHEME.test(address);
}

/** `refs/heads/main`, `heads/main` and `main` are one name. */
export function shortRef(ref: string): string {
  return ref.replace(/^(refs\/)?(heads|tags)\//, '');
}
