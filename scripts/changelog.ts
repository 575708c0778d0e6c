const HEADINGS = ['Upgrading', 'Changed behaviour', 'Added', 'Fixed'];

/**
 * The changelog with a section for `version` on top, made of these changesets. A changeset's text goes under the
 * `###` headings that it names. Text above them is "Fixed" in a patch, and otherwise "Added".
 */
export function withRelease(changelog: string, version: string, changesets: readonly string[]): string {
  const parts = changesets.flatMap(partsOf);
  const sections = HEADINGS.flatMap((heading) => {
    const texts = parts.filter((part) => part.heading === heading).map(({ text }) => text);
    return texts.length > 0 ? [`### ${heading}`, ...texts] : [];
  });
  const [title = '', ...releases] = changelog.split(/^(?=## )/m);
  return `${title}${[`## ${version}`, ...sections, releases.join('')].join('\n\n').trimEnd()}\n`;
}

function partsOf(changeset: string): { heading: string; text: string }[] {
  const [, bumps = '', body = ''] = /^---\n(.*?)^---\n(.*)/ms.exec(changeset.replaceAll('\r\n', '\n')) ?? [];
  const headed = `### ${/: *(minor|major)$/m.test(bumps) ? 'Added' : 'Fixed'}\n${body}`;
  return [...headed.matchAll(/^### (.*)\n((?:(?!### ).*\n?)*)/gm)].flatMap(([, heading = '', text = '']) => {
    if (!HEADINGS.includes(heading)) {
      throw new Error(`a changeset has the heading "${heading}". Use one of: ${HEADINGS.join(', ')}`);
    }
    return text.trim() ? [{ heading, text: text.trim() }] : [];
  });
}
