// A script in `package.json` is judged like a script file, unless the last commit has the same one.
import { diskOf } from "@codex-kit/analysis/internal";
import type { Analysis } from "@codex-kit/hooks/files";
import { ancestors, attempt, paths } from "@codex-kit/protocol/internal";
import { contentOf } from "../entry.js";
import { repositoriesOf } from "../git/repository.js";
import type { Clock } from "../obstacle.js";
import type { LookUp } from "./lead.js";
import { countChanges, scriptAt } from "./scripts.js";

export function packageScriptsIn(call: Analysis, clock: Clock): LookUp[] {
  return call.actions.flatMap((action): LookUp[] => {
    if (action.kind !== "runs-package-script") return [];
    const { command, name, args, folders } = action;
    const find: LookUp["find"] = () => {
      const path = manifestAround(call, folders[0]);
      const manifest = path === undefined ? undefined : scriptAt(call, path);
      if (!manifest) return undefined;
      const scripts = scriptsOf(contentOf(manifest).toString());
      const names = [`pre${name}`, name, `post${name}`].filter((one) => scripts.has(one));
      if (!names.includes(name)) return undefined;

      const folder = paths.dirname(manifest.path);
      const packageScripts = names.map((one) => {
        return { line: scripts.get(one) ?? "", args: one === name ? args : [], folder };
      });
      const isEdited = (): boolean => {
        const committed = attempt(() => committedScriptsOf(manifest.path, clock));
        return names.some((one) => committed?.get(one) !== scripts.get(one));
      };
      return {
        supplement: { packageScripts },
        matters: (read) => countChanges(read) > countChanges(call) && isEdited(),
      };
    };
    return [{ command, find }];
  });
}

function manifestAround(call: Analysis, folder: string | undefined): string | undefined {
  const disk = diskOf(call);
  // A workspace may be given by its name, which is no folder.
  if (folder === undefined || !disk.isFolder(folder)) return undefined;
  const candidates = ancestors(folder).map((one) => paths.join(one, "package.json"));
  return candidates.find((path) => disk.kindOf(path) === "file");
}

function scriptsOf(manifest: string): Map<string, string> {
  // `trim` also drops a byte order mark.
  const entries = Object.entries(JSON.parse(manifest.trim()).scripts ?? {});
  return new Map(entries.map(([name, line]) => [name, String(line)]));
}

function committedScriptsOf(path: string, clock: Clock): Map<string, string> | undefined {
  const repository = repositoriesOf(clock).around(paths.dirname(path));
  const manifest = repository?.tryAsk(["cat-file", "blob", `HEAD:${repository.nameOf(path)}`]);
  return manifest === undefined ? undefined : scriptsOf(manifest);
}
