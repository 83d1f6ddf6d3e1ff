import { expect, test } from "vitest";
import { guard, recommended } from "../../src/index.js";
import { snapshot, workshop } from "./workshop.js";

const WORK = `
  tar cf ../old.tar a.ts src; echo edit | tee -a a.ts src/b.ts
  mkdir -p storage node_modules ~/notes; echo db > storage/app.db; echo x > node_modules/x.js
  echo old > ~/notes/one.md; echo storage/app.db > ../list`;
const EDITED = ["a.ts", "src/b.ts"];
const UNSAVED = [...EDITED, "storage/app.db"];

test("what a call only may destroy is saved as well", async () => {
  const { judge } = workshop(WORK);
  const expected = {
    "tar xf ../old.tar": UNSAVED,
    "unzip -o old.zip -d src": ["src/b.ts"],
    "unzip -o old.zip -d storage": ["storage/app.db"],
    "npx prettier --write .": EDITED,
    "black src": ["src/b.ts"],
    "grep -rl old . | xargs sed -i s/old/new/": EDITED,
    "sed -i s/old/new/ $(git diff --name-only)": EDITED,
    "find src -mmin -5 -exec sed -i s/old/new/ {} +": ["src/b.ts"],
    "rg -l old | xargs sd old new": EDITED,
    "git diff --name-only | while read f; do git show HEAD:$f > $f; done": EDITED,
    "npx some-ui add button --overwrite": EDITED,
    "git checkout -m a.ts": EDITED,
    "git rebase --abort": EDITED,
    "grep -rl db storage | xargs rm": UNSAVED,
    "xargs rm < ../list": ["../list", ...UNSAVED],
    "perl -e 'unlink glob q(storage/*.db)'": UNSAVED,
    "grep -rl old ~/notes | xargs rm": [...EDITED, "../../notes/one.md"],
    "sqlite3 storage/app.db 'update users set name = 1'": ["storage/app.db"],
    "npx create-site . --overwrite": UNSAVED,
    "some-converter a.ts -o src/b.ts": ["src/b.ts"],
    "some-converter a.ts src": [],
    "tar xf ../old.tar -C ~": [],
  };
  const saved = {};
  for (const line of Object.keys(expected)) saved[line] = (await judge(line)).saved;
  expect(saved).toEqual(expected);
});

test.each([true, false])("an unpacked archive can be undone (git: %s)", async (git) => {
  const { judge, run, undo, root } = workshop(WORK, { git });
  const before = snapshot(root);
  const { save } = await judge("tar xf ../old.tar");
  run("tar xf ../old.tar");
  expect(snapshot(root)).not.toEqual(before);
  undo(save);
  expect(snapshot(root)).toEqual(before);
});

test("a guess that is too large is left out, and denies nothing", async () => {
  const { judge } = workshop(`${WORK}; head -c 5000 /dev/zero > storage/app.db`);
  const hook = guard(recommended({ saves: { maxBytes: 1000 } }));
  expect(await judge("tar xf ../old.tar", { hook })).toMatchObject({ deniedBy: [], saved: EDITED });
});
