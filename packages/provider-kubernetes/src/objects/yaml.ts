import type { Document, Tags } from 'yaml';

/**
 * Parses as kubectl does. That is YAML 1.1, where `0644` is octal and `yes` is true, but dates and `12:30` stay text,
 * and the last of a repeated key wins.
 */
export async function parseDocuments(text: string): Promise<Document[]> {
  const { parseAllDocuments } = await import('yaml');
  const customTags = (tags: Tags) =>
    tags.filter((tag) => typeof tag === 'string' || !(tag.tag.endsWith(':timestamp') || tag.format === 'TIME'));
  return parseAllDocuments(text, { version: '1.1', customTags, uniqueKeys: false });
}
