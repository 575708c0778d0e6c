/** Gitea and GitLab keep a draft's state in its title. Writ shows the two apart, as GitHub does. */
export const draftTitles = (prefix: string, pattern: RegExp) => ({
  stored: (title: string, isDraft = false) => (isDraft && !pattern.test(title) ? prefix + title : title),
  shown: (title: string) => title.replace(pattern, ''),
});
