export const GUIDE = `# Writing a Writ capability

A capability says what should happen. Writ chooses how, checks each action against the project's policy, and keeps a
record. It holds the credentials: never put one in a capability.

1. \`search\` for a capability that already does it, then for operations. \`describe\` gives their parameters and output.
2. Write YAML. Pass it as \`text\`, or keep it as \`capabilities/NAME.yaml\`.
3. \`validate\` it, and mend every entry of \`error.failures\`. Then \`plan\`, and \`run\`.

For one operation, \`run\` needs no capability. \`select\` keeps a part of its output, and a log takes \`grep\` and \`tail\`.
\`git status\` gives the current \`repo\` and \`branch\`.

Hints name commands: for \`writ list\` use \`search\`, and for \`--help\` use \`describe\`.
Without the MCP tools: \`writ list\`, \`writ github --help\`, \`writ validate FILE\`, \`writ plan FILE\`.

\`\`\`yaml
description: Comment on each open issue that has a label.
inputs:
  repo: {description: OWNER/REPO}
  label: {default: stale}
steps:
  - id: issues
    provider: github
    args: issue list \${inputs.repo}
  - id: comments
    for: \${steps.issues.output.filter(i, i.labels.exists(l, l.name == inputs.label))}
    provider: github
    args: issue comment \${inputs.repo} \${item.number}
    with:
      body: Is "\${item.title}" still wanted?
outputs:
  commented: \${size(steps.comments.output)}
\`\`\`

## Steps

Steps run in order. Each has exactly one of these:

| Key | Does | Output |
|---|---|---|
| \`provider\` with \`args\`, \`with\` | one operation: its words, positionals, then \`name=value\` | see \`describe\` |
| \`run\` | a program that policy lists, with no shell | \`{exitCode, stdout, stderr}\` |
| \`set\` | computes values into \`vars\` | those values |
| \`approve\` | waits for a person, showing this text | \`{by, note}\` |
| \`wait\` | pauses, such as \`30s\` | |
| \`steps\` | a group; with \`strategy: graph\` its steps run side by side, ordered by \`needs\` | its last step's |
| \`uses\` with \`with\` | another capability | its outputs |
| \`agent: host\` with \`prompt\`, \`access\`, \`schema\` | waits for your answer through \`respond\` | \`{text, data}\` |

Any step may have \`id\`, \`if\`, \`for\` (with \`item\`), \`expect\` (over \`output\`), \`retry: {attempts, delay}\`, \`timeout\` and
\`continueOnError\`. To poll a read, give it \`until\`, \`every\` and \`timeout\`.

## Values

- Inputs are strings unless \`type\` is \`integer\`, \`number\`, \`boolean\`, \`list\` or \`object\`, and required unless they have
  a \`default\`.
- Expressions are CEL, not JavaScript: \`size(x)\`, \`x.map(i, i.name)\`, \`x.filter(i, i.open)\`, \`x.?key.orValue('none')\`.
  They read \`inputs\`, \`steps.ID.output\`, \`vars\` and \`item\`.
- \`if\`, \`expect\` and \`until\` take a bare expression. Elsewhere write \`\${…}\`.
- Quote a value that starts with \`!\`, holds \`: \` or \` #\`, or has \`\${…}\` inside \`{}\` or \`[]\`.
- A value always fills one parameter, so it needs no escaping. Put long text in \`with\`.
- Lists come complete, unless you give \`limit=\`. Prefer an operation to \`run\` or \`http\`.

## Policy

You act as \`agent\`. Unless the project says otherwise, reads go ahead, writes wait for a person, and whatever destroys
is denied.

| \`error.code\` | Do this |
|---|---|
| \`invalid\` | Mend what \`message\`, \`position\` and \`hint\` name. |
| \`waiting\`, for \`question\` | An agent has asked a person. Pass on the question, and the command in the hint. |
| \`waiting\`, for \`host\` | The step is yours. Do what \`data.waiting[].envelope\` asks, and answer with \`respond\`. |
| \`waiting\`, for \`timer\` or \`lock\` | It goes on by itself. Follow it with \`show\` and \`wait\`. |
| \`waiting\`, for anything else | Tell the person what waits, and the command in \`hint\`. Never run that command yourself, and do not start the run again. Follow it with \`show\` and \`wait\`. |
| \`denied\` | Tell the person. Another spelling of the same action is denied too. |
`;

export const SKILL = `---
name: writ
description: Write, check and run Writ capabilities. Use when asked to automate work on GitHub, git, Kubernetes, files or HTTP in a project that has a writ.yaml, or to edit a file under capabilities/.
---

${GUIDE}`;
