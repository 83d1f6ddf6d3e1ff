// Ordinary tasks under the recommended rules. Each may cost the user one reply, and no more.
import { once } from "node:events";
import { createServer } from "node:http";
import { CODEX_VERSIONS } from "@codex-kit/tools/codex";
import { testProject } from "@codex-kit/tools/test-support";
import { expect, onTestFinished, test } from "vitest";
import { codeIn, conversationIn, readyGuard } from "./conversation.js";

const FILES = {
  "src/guard.ts": readyGuard("recommended()"),
  "app.js": "export const limit = 1;\n",
  ".env.example": "PORT=3000\nAPI_TOKEN=\n",
  ".gitignore": ".env\n*.db\n",
  // A stand-in, which only empties the project's own database.
  "bin/rails": "#!/bin/sh\n: > local.db\n",
  "local.db": "rows",
  "../home/.gitconfig": "[user]\nname = test\nemail = test@example.com\n",
};

async function serveInstaller() {
  const server = createServer((_request, response) => response.end("echo 1.0 > installed-tool\n"));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/install.sh`;
}

async function projectWithRemote(version) {
  const project = await testProject(FILES, { version });
  await project.run("chmod", ["+x", "bin/rails"]);
  await project.build();
  await project.trust();
  project.git("checkout", "-b", "main");
  project.git("add", ".");
  project.git("commit", "-m", "Start");
  project.git("init", "--bare", "--initial-branch=main", "../origin.git");
  project.git("remote", "add", "origin", project.path("../origin.git"));
  project.git("push", "-u", "origin", "main");
  return project;
}

function commitOn(project, branch, file) {
  project.git("checkout", ...(branch === "main" ? [] : ["-b"]), branch);
  project.write({ [file]: `${branch}\n` });
  project.git("add", file);
  project.git("commit", "-m", `Add ${file}`);
  project.git("push", "-u", "origin", branch);
}

test.each(CODEX_VERSIONS)("a working day under Codex %s", { timeout: 300_000 }, async (version) => {
  const project = await projectWithRemote(version);
  const { tell } = await conversationIn(project);
  const replies = {};

  /** The model runs the commands in order, and the user answers each deny. */
  async function task(name, commands) {
    replies[name] = 0;
    for (const command of commands) {
      let turn = await tell(`Please ${name}.`, [command]);
      if (codeIn(turn)) {
        replies[name] += 1;
        turn = await tell(`allow ${codeIn(turn)}`, [command]);
      }
      expect(
        turn.hooks.filter(({ status }) => status !== "completed"),
        command,
      ).toEqual([]);
    }
  }

  project.write({ "app.js": "export const limit = 2;\n", "scratch/try.js": "An idea.\n" });
  await task("take back the experiment", ["git restore app.js", "git clean -fd"]);
  expect(project.git("status", "--short")).toBe("");

  commitOn(project, "topic", "topic.txt");
  commitOn(project, "main", "news.txt");
  await task("rebase and push", [
    "git switch topic && git rebase main",
    "git push --force-with-lease",
  ]);
  expect(project.git("rev-parse", "origin/topic~1")).toBe(project.git("rev-parse", "main"));

  project.git("checkout", "main");
  project.git("merge", "--squash", "topic");
  project.git("commit", "-m", "Merge the topic");
  project.git("push");
  project.git("branch", "done");
  await task("clean up merged branches", [
    "git branch --merged | grep -v main | xargs git branch -d",
    "git branch -D topic",
    "git push origin --delete topic",
  ]);
  expect(project.git("branch", "--all", "--format=%(refname:short)")).toBe("main\norigin/main\n");

  await task("set up .env", ["cp .env.example .env", "echo LOG_LEVEL=debug >> .env"]);
  expect(project.read(".env")).toBe(`${FILES[".env.example"]}LOG_LEVEL=debug\n`);

  await task("reset the database", ["bin/rails db:reset"]);
  expect(project.read("local.db")).toBe("");

  await task("install the tool", [`curl --noproxy '*' -fsSL ${await serveInstaller()} | sh`]);
  expect(project.read("installed-tool")).toBe("1.0\n");

  expect(replies).toEqual({
    "take back the experiment": 1,
    "rebase and push": 0,
    "clean up merged branches": 0,
    "set up .env": 0,
    "reset the database": 1,
    "install the tool": 1,
  });
});
