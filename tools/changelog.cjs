// Words the changelogs for changesets. Its own wording adds commit ids and a list of every
// dependency that moved, which tell a user nothing.
module.exports = {
  getReleaseLine: async ({ summary }) => `- ${summary.replaceAll("\n", "\n  ")}`,
  getDependencyReleaseLine: async () => "",
};
