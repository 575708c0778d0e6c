export function download(name: string, type: string, pieces: readonly string[]): void {
  const href = URL.createObjectURL(new Blob([...pieces], { type }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
