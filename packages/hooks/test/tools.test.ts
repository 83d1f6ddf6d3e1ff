import { expect, test } from "vitest";
import { fixture, fixtureNames, RECORDED_VERSIONS } from "../../../tools/src/fixtures.js";
import { isTool, mcpTool } from "../src/index.js";

test.each(RECORDED_VERSIONS)(
  "every tool call recorded from %s has the shape that we promise",
  (version) => {
    const inputs = fixtureNames(version, "hook-inputs").map((name) =>
      JSON.parse(fixture(version, "hook-inputs", name)),
    );
    const calls = inputs.filter((input) => input.tool_name);
    expect(calls.length).toBeGreaterThan(20);
    for (const input of calls) {
      expect(isTool(input, input.tool_name)).toBe(true);
      expect(isTool(input, "Bash")).toBe(input.tool_name === "Bash");
    }
  },
);

test("the right name with a wrong shape throws, so that the policy decides", () => {
  expect(() => isTool({ tool_name: "Bash", tool_input: { command: ["ls"] } }, "Bash")).toThrow(
    /tool_input/,
  );
  expect(() =>
    isTool({ tool_name: "mine", tool_input: 1 }, "mine", (input) => input === 2),
  ).toThrow(/tool_input/);
});

test("an MCP name splits into server and tool", () => {
  expect(mcpTool({ tool_name: "mcp__my_db__run__fast" })).toEqual({
    server: "my_db",
    tool: "run__fast",
  });
  expect(mcpTool({ tool_name: "Bash" })).toBeUndefined();
});
