import { marked } from 'marked';
import { expect, test } from 'vitest';
import { block, document, span } from '../../src/markdown/text.ts';
import { annotation, asPlainJson, asPlainText } from '../../src/terminal/workflow.ts';
import { project } from '../writ.ts';
import { actionsStep } from './team.ts';

const TEXT = 'a` ``b\n```\n# <img src=x> [c](https://d.invalid) @all | **e**\n  ::add-mask::f\n##[error]g %0A\n~~~';

/** The tags of some Markdown, and the text that lies outside its code. */
function rendered(markdown: string) {
  const html = marked.parse(markdown) as string;
  return { tags: new Set(html.match(/(?<=<)\w+/g)), outside: html.replace(/<code[\s\S]*?<\/code>/g, '') };
}

test.each([TEXT, '`', '``x', 'x\\', '', ' ', '\r```\r', '\u2028- x'])('%j stays within its code', (text) => {
  expect(rendered(`${span(text)} end`).outside).toBe('<p> end</p>\n');
  expect(rendered(document(block('H', `.${text}`), 'end')).outside).toBe('<h4>H</h4>\n<pre></pre>\n<p>end</p>\n');
});

test('a document that is too long for a comment is cut between its parts, and says so', () => {
  const markdown = document(...Array.from({ length: 9 }, () => block('H', 'x'.repeat(30_000))));
  expect(markdown.length).toBeLessThan(65_536);
  expect(rendered(markdown).outside).toMatch(/<p>The rest is left out for length[^<]*<\/p>\n$/);
});

test('nothing passes for a workflow command but an annotation, which is one line', () => {
  expect(asPlainText('::a\r\t\u200B:\u200B:b\n:::c x::y ###[d]')).toBe(': :a\r\t\u200B: \u200B:b\n: ::c x::y ## #[d]');
  expect(asPlainJson('"##[a]"')).not.toContain('##[');
  expect(JSON.parse(asPlainJson('"##[a]"'))).toBe('##[a]');
  expect(annotation('error', 'a\n::b%', { title: 'c,d::e', line: undefined })).toBe(
    '::error title=c%2Cd%3A%3Ae::a%0A::b%25',
  );
});

test("a run's text stays text in the log, the summary, the step's outputs and both kinds of Markdown", async () => {
  const step = actionsStep();
  const capability = `
inputs: {text: {}}
steps:
  - run: [printf, '%s', "\${inputs.text}"]
  - {provider: files, args: write out.txt, with: {content: "\${inputs.text}"}}
outputs: {text: "\${inputs.text}"}
`;
  const { writ } = project({ 'capabilities/echo.yaml': capability }, step.env);
  const ran = await writ('run', 'echo', `text=${TEXT}`, '--verbose');
  expect(ran.status).toBe(0);
  expect(JSON.parse(step.outputs().outputs)).toEqual({ text: TEXT });
  const [plan, shown] = await Promise.all([
    writ('plan', 'echo', `text=${TEXT}!`, '--format', 'markdown'),
    writ('show', 'last', '--format', 'markdown'),
  ]);
  for (const { stdout, stderr } of [ran, plan, shown]) expect(stdout + stderr).not.toMatch(/^\s*::|##\[/m);
  for (const markdown of [step.summary(), plan.stdout, shown.stdout]) {
    expect(markdown).toContain('<img src=x>');
    const { tags, outside } = rendered(markdown);
    expect([...tags].sort()).toEqual(['code', 'h3', 'h4', 'li', 'p', 'pre', 'ul']);
    expect(outside).not.toMatch(/@all|d\.invalid/);
  }
});

test('an error is annotated at its place in the repository', async () => {
  const { writ } = project({ 'capabilities/bad.yaml': 'steps:\n  - {rnu: ls}\n' }, actionsStep().env);
  const { status, stderr } = await writ('validate', 'bad');
  expect(status).toBe(2);
  expect(stderr).toMatch(/^::error title=Writ,file=capabilities\/bad.yaml,line=2,col=\d+::/m);
});
