// The clients of GitHub and GitLab. Neither is read-only, since each sends what it is given.
import type { ProgramAction } from "../../model/action.js";
import { anyWord } from "../../model/words.js";
import type { CommandRecord, Invocation } from "../types.js";
import { printsCredential } from "./credentials.js";
import { withOption } from "./doubts.js";
import { reading, valuesAfter, writing } from "./effects.js";
import { doing, type Family, secretInput, withoutFiles } from "./family.js";

const COMMON = "R|repo= b|body= t|title= F|body-file|notes-file= json= q|jq= y|yes";

/** The address of a repository in GitHub's API, or of one of its branches or tags. */
const REPOSITORY_OR_REF = /^(https:\/\/[^/]+)?\/?repos\/[^/]+\/[^/]+(\/git\/refs\/.+)?$/;

const DELETES_REMOTE: ProgramAction = { kind: "discards", what: "remote-ref" };
const OVERWRITES_REMOTE: ProgramAction = { kind: "overwrites-remote", lease: false };

export const CODE_HOSTS: Family = {
  gh,
  glab: () => ({
    subcommands: { "repo|project": { subcommands: { delete: deletesRepository() } } },
  }),
};

function gh(): CommandRecord {
  return {
    options: "R|repo=",
    subcommands: {
      pr: group({
        "create|new": sendsBody("B|base= H|head= d|draft f|fill"),
        merge: sendsBody("admin auto s|squash m|merge r|rebase d|delete-branch"),
        "checkout|co": checksOut(),
      }),
      co: checksOut(),
      "issue run workflow search label project cache": group({ download: downloads() }),
      auth: {
        subcommands: {
          token: printsCredential("h|hostname= u|user="),
          status: {
            ...withoutFiles("h|hostname= t|show-token"),
            actions: (call) => (call.has("--show-token") ? [{ kind: "prints-credential" }] : []),
          },
          login: { ...withoutFiles("h|hostname= with-token"), secrets: secretInput },
        },
      },
      repo: group({
        delete: deletesRepository(),
        sync: {
          ...withoutFiles("force b|branch= s|source="),
          // It changes the repository that it names, or else the local one.
          actions: (call) =>
            withOption(call, ["--force"], call.operands.length > 0 ? OVERWRITES_REMOTE : reset()),
        },
      }),
      release: group({
        "create|new upload": {
          options: `${COMMON} n|notes= d|draft`,
          effects: (call) => reading([...call.operands.slice(1), ...call.values("--notes-file")]),
        },
        delete: {
          ...withoutFiles(`${COMMON} cleanup-tag`),
          actions: (call) => withOption(call, ["--cleanup-tag"], DELETES_REMOTE),
        },
        download: {
          options: "R|repo= p|pattern= O|output=",
          actions: doing({ kind: "downloads" }),
        },
      }),
      gist: group({
        "create|new": {
          options: "d|desc= f|filename= p|public",
          effects: (call) => reading(call.operands),
        },
        view: { ...withoutFiles("f|filename="), actions: doing({ kind: "downloads" }) },
      }),
      "secret variable": group({
        set: {
          options: `${COMMON} f|env-file= e|env=`,
          effects: (call) => reading(call.values("--env-file")),
          secrets: (call) =>
            call.parent?.parent?.operands[0]?.text === "secret"
              ? [...call.values("--body"), ...secretInput(call)]
              : [],
        },
      }),
      api: {
        options:
          "X|method= F|field= f|raw-field= H|header= q|jq= t|template= input= hostname= paginate",
        effects: (call) =>
          reading([...call.values("--input"), ...valuesAfter(/^[^=]*=@/, call.values("--field"))]),
        actions: (call) => [{ kind: "downloads" }, ...changesOfRefs(call)],
      },
    },
  };
}

function group(subcommands: Record<string, CommandRecord>): CommandRecord {
  return {
    options: "R|repo=",
    subcommands: {
      "create|new comment edit review close reopen": sendsBody(),
      "list|ls view status checks diff ready watch delete issues prs": withoutFiles(COMMON),
      ...subcommands,
    },
  };
}

function sendsBody(options = ""): CommandRecord {
  return {
    options: `${COMMON} ${options}`,
    effects: (call) => reading(call.values("--body-file")),
  };
}

function downloads(): CommandRecord {
  return {
    options: `${COMMON} D|dir=`,
    effects: (call) => writing(call.value("--dir"), { how: "folder" }),
  };
}

function checksOut(): CommandRecord {
  return {
    ...withoutFiles("R|repo= b|branch= f|force"),
    actions: (call) => withOption(call, ["--force"], reset()),
  };
}

function reset(): ProgramAction {
  const revision = anyWord("the branch on GitHub");
  return { kind: "discards", what: "changes", how: "reset", revision };
}

function deletesRepository(): CommandRecord {
  return { ...withoutFiles(COMMON), actions: doing(DELETES_REMOTE) };
}

function changesOfRefs(call: Invocation): ProgramAction[] {
  if (!REPOSITORY_OR_REF.test(call.operands[0]?.text ?? "")) return [];
  if (call.value("--method")?.text.toUpperCase() === "DELETE") return [DELETES_REMOTE];
  const fields = call.values("--field", "--raw-field");
  return fields.some(({ text }) => text === "force=true") ? [OVERWRITES_REMOTE] : [];
}
