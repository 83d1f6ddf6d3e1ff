import { expect, test } from "vitest";
import * as protocol from "../src/index.js";

const { cliVersionStatus, compareCliVersions, formatCliVersion, parseCliVersion } = protocol;

test.each([
  ["0.177.3", "0.177.3"],
  ["codex-cli 0.150.0-alpha.1\r\n", "0.150.0-alpha.1"],
  ["WARNING: no helpers in 1.2.3\ncodex-cli 0.145.0\n", "0.145.0"],
])("reads %j", (text, version) => {
  expect(formatCliVersion(parseCliVersion(text))).toBe(version);
});

test.each(["", "0.177", "latest"])("refuses %j", (text) => {
  expect(() => parseCliVersion(text)).toThrow(protocol.VersionParseError);
});

test("orders by number, with a prerelease before its release", () => {
  const ordered = ["0.9.0", "0.150.0-alpha.2", "0.150.0-alpha.10", "0.150.0", "0.150.1", "1.0.0"];
  expect(ordered.toReversed().sort(compareCliVersions)).toEqual(ordered);
});

test("the tested range is inclusive", () => {
  const { min, max } = protocol.TESTED_CLI_VERSIONS;
  const statuses = ["0.144.9", min, max, "9.0.0"].map((version) => cliVersionStatus(version));
  expect(statuses).toEqual(["older_than_minimum", "tested", "tested", "newer_untested"]);
});

test("only some approval policies are also flags", () => {
  const flags = protocol.APPROVAL_POLICY_CONFIGS.map(protocol.toApprovalPolicy);
  expect(flags).toEqual(["untrusted", "on-request", "never", undefined, undefined]);
});
