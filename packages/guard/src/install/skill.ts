/** Teaches an agent what to do after a refusal. */
export const SKILL = `---
name: writ-guard
description: What to do when Writ's guard refuses a command or holds it for approval, and how to bring back work that a command discarded.
---

# Working under Writ's guard

Writ judges each command and file edit before it runs. Ordinary work passes, and so does pushing a branch of your own.

**Held for approval.** The message has an id that starts with \`g-\`. Tell the user what the call does and why it is
needed, and give them the line \`writ approve ID\`. Go on with other work meanwhile. Once they say that they have
approved, repeat the same call. The approval holds once, and a new commit needs a new one.

**Refused.** No approval changes that. If the message offers another way, such as a pull request, take it. Otherwise
tell the user what you could not do. Never respell the command, put it in a script, or edit the hook's settings or the
policy to get past it. Never approve a call yourself.

**Lost work.** Before \`git reset --hard\`, \`git clean\`, \`rm\` and the like, Writ saves the uncommitted work.
\`writ guard log\` lists what it saved, and \`writ undo ID\` brings it back.

To learn what would happen to a line without running it: \`writ guard check LINE\`.
`;
