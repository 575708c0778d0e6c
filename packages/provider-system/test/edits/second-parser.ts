import yaml from 'yaml-js';

const TAG = 'tag:yaml.org,2002:';

/**
 * Each document, as yaml-js reads it. That is a port of PyYAML, so it shares no code with the edits and reads YAML 1.1.
 * A local tag, such as `!Ref`, is read as the value that it marks. With `aliases: false`, `*a` is the text "alias a".
 */
export function readYaml(text, { aliases = true } = {}) {
  const source = aliases
    ? text
    : text.replaceAll('<<: *base', 'merges: base').replace(/(?<=[:-] +)\*(n\d+)/g, 'alias $1');
  return yaml.compose_all(source).map(dataOf);
}

function dataOf({ id, tag, value }) {
  if (id === 'sequence') return value.map(dataOf);
  if (id === 'scalar')
    return tag === `${TAG}str` || !tag.startsWith(TAG) ? value : yaml.load(`!<${tag}> ${JSON.stringify(value)}`);
  const merged = value.filter(([key]) => key.tag === `${TAG}merge`).map(([, other]) => dataOf(other));
  const own = value.filter(([key]) => key.tag !== `${TAG}merge`).map(([key, member]) => [key.value, dataOf(member)]);
  return Object.assign({}, ...merged, Object.fromEntries(own));
}
