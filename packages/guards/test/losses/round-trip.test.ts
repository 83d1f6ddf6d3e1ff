// Random calls really run on random trees. Whatever they destroy, git or `undo` must bring back.
import { chmodSync, mkdirSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { guard, recommended } from "../../src/index.js";
import { snapshot, workshop } from "./workshop.js";

const SEEDS = Array.from({ length: 10 }, (_, index) => index + 1);
const CALLS_PER_TREE = 5;
const FOLDERS = [".", "src", "src/deep", "storage", "with space", "../outside"];
const NAMES = ["a.txt", "b.log", ".hidden", "naïve.txt", "-dash.md", "[id].ts", "it's.log"];

function randomFrom(seed) {
  let state = seed * 7919;
  const below = (limit) => {
    state = (state * 48_271) % 2_147_483_647;
    return state % limit;
  };
  return { below, pick: (items) => items[below(items.length)] };
}

/** Makes committed, edited, staged, untracked and ignored files, each with content of its own. */
function plant({ root, write, sh }, { below, pick }) {
  const names = [...new Set(Array.from({ length: 20 }, () => `${pick(FOLDERS)}/${pick(NAMES)}`))];
  let serial = 0;
  const fill = (name) => {
    const noise = Array.from({ length: below(40) }, () => below(256));
    write({ [name]: Buffer.from([...Buffer.from(`${serial++}:`), ...noise]) });
  };
  for (const folder of FOLDERS) mkdirSync(join(root, folder), { recursive: true });
  names.slice(0, 10).forEach(fill);
  sh("git add -A; git commit -qm tree");
  const committed = snapshot(root);
  for (const name of Object.keys(committed)) {
    if (name.includes("/storage/")) delete committed[name];
  }

  names.slice(6, 12).forEach(fill);
  sh("git add -A");
  for (const name of [...names.slice(4, 7), ...names.slice(12)]) {
    fill(name);
    chmodSync(join(root, name), pick([0o644, 0o600, 0o755]));
  }
  symlinkSync(pick(names), join(root, "link"));
  return { names: [...names, "./link"], committed };
}

function randomCall(names, { pick }) {
  const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;
  const file = () => quoted(pick(names));
  const folder = () => quoted(pick(FOLDERS.slice(1)));
  const forms = [
    () => `rm -f ${file()} ${file()}`,
    () => `rm -rf ${folder()}`,
    () => `rm -f ${folder()}/*`,
    () => `find ${folder()} -name '*.log' -delete`,
    () => `find ${folder()} -type f -size -2 -exec rm {} +`,
    () => `cp ${file()} ${file()}`,
    () => `cp -r ${folder()}/. ${folder()}`,
    () => `mv ${file()} ${file()}`,
    () => `mv ${file()} ${folder()}/`,
    () => `echo new > ${file()}`,
    () => `sed -i s/:/=/ ${file()}`,
    () => `git rm -qf ${file()}`,
    () => `git restore ${file()}`,
    () => `git checkout HEAD -- ${folder()}`,
    () => "git reset -q --hard",
    () => "git clean -qfdx",
  ];
  return Array.from({ length: pick([1, 1, 2]) }, () => pick(forms)()).join("; ");
}

test.each(SEEDS)("nothing is lost, with the seed %i", async (seed) => {
  const random = randomFrom(seed);
  const shop = workshop();
  const { names, committed } = plant(shop, random);
  const tree = dirname(shop.root);
  // An observing guard lets wholesale discards run too.
  const hook = guard(recommended(), { mode: "observe" });

  for (let round = 0; round < CALLS_PER_TREE; round++) {
    const line = randomCall(names, random);
    const before = snapshot(tree);
    const { save } = await shop.judge(line, { hook });
    shop.run(line);
    const moved = line.includes("mv ") ? Object.values(snapshot(tree)) : [];
    if (save) shop.undo(save);

    const after = snapshot(tree);
    const lost = Object.entries(before).filter(([path, content]) => {
      return after[path] !== content && committed[path] !== content && !moved.includes(content);
    });
    expect(lost, line).toEqual([]);
  }
});
