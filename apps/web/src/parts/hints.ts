/** Writ's hints name commands. These say the same with what is on the page, and the first that fits is used. */
const ON_THE_PAGE: readonly (readonly [command: RegExp, words: string])[] = [
  [
    /If it needs the output that step (.*?) was settled without: writ resolve .*/,
    'If it needs the output of step $1, give that under “Lacks its output”.',
  ],
  [/(See|To see who must approve|Follow it with): writ (show|logs) .*/, ''],
  [/See: writ runs$/, 'Runs lists those that there are.'],
  [/See: writ list$/, 'Capabilities lists those that there are.'],
  [/See: writ audit verify$/, 'Audit tells what is damaged.'],
  [/If that is what you want: writ .* --yes$/, ''],
  [/To go on: writ resume \S+ --budget .*/, ''],
  [/Approve what waits now with: writ approve .*/, 'Until then, approve each step on its card.'],
  [/Give it as \S+=VALUE\./, 'Fill it in.'],
  [/Write usd=5, tokens=2000000 or duration=1h\./, 'Write such as 5 dollars, 2000000 tokens or 1h.'],
  [/Leave out --agent, or first: writ cancel .*/, 'Leave Agent empty, or first choose Cancel run.'],
  [/"writ resume \S+"(.*): writ resolve .*/, 'Resume$1, on its card.'],
  [/"writ resume \S+"/, 'Resume'],
  [/(?: with)?: writ resume \S+ --reload$/, ': choose Resume, with the capability as it is now.'],
  [/(?:,? with)?: writ resume \S+$/, ': choose Resume.'],
  [/(?: with)?: writ cancel (\S+)$/, ': choose Cancel run, on run $1.'],
  [/: writ reject \S+$/, ': choose Reject.'],
  [/(?: with)?: writ (diff) .*/, ': see Changes.'],
  [/(?: with)?: writ logs .*/, ': choose the step, and read its log.'],
  // The page has nothing in place of any other command.
  [/: (writ [a-z].*)/, ', on the command line: $1'],
];

export function forThePage(text: string): string {
  const row = ON_THE_PAGE.find(([command]) => command.test(text));
  return row ? text.replace(...row).trim() : text;
}
