import { expect, test } from "vitest";
import { workshop } from "./losses/workshop.js";

const LISTINGS = ["cut -d= -f1 .env", "sed -n 's/=.*$/=<set>/p' .env", "sed 's|=.*||' .env"];

test("the names in a .env may be listed without their values", async () => {
  const { judge, write } = workshop();
  write({ ".env": '# Local\r\nexport KEY="one two"\r\n\r\nEMPTY=\r\nPORT=1\r\n' });
  for (const line of LISTINGS) expect((await judge(line)).deniedBy, line).toEqual([]);
  for (const line of [
    "cut -d= -f2 .env",
    "cut -d= -f1 --complement .env",
    "sed 's/=.*/&/' .env",
    "sed 'p;s/=.*//' .env",
    "cut -d= -f1 ~/.ssh/id_rsa",
  ]) {
    expect((await judge(line)).deniedBy, line).toEqual(["secrets.read"]);
  }
});

test("that does not hold if a value goes on over several lines", async () => {
  const { judge, write } = workshop();
  write({ ".env": 'KEY="first\nc2Vjb25k=="\n' });
  for (const line of LISTINGS) expect((await judge(line)).deniedBy, line).toEqual(["secrets.read"]);
});
