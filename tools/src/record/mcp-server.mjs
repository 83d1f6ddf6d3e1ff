// A stdio MCP server with one tool for each outcome that the recordings need.
import { createInterface } from "node:readline";

const tool = (name, readOnlyHint = true) => ({
  name,
  description: `demo ${name}`,
  inputSchema: { type: "object", properties: { text: { type: "string" } } },
  annotations: { readOnlyHint, destructiveHint: !readOnlyHint },
});

function answer({ method, params }) {
  if (method === "initialize") {
    const capabilities = { tools: {}, resources: {} };
    return {
      result: {
        protocolVersion: params.protocolVersion,
        capabilities,
        serverInfo: { name: "demo", version: "1" },
      },
    };
  }
  if (method === "tools/list")
    return {
      result: { tools: [tool("echo"), tool("fail"), tool("crash"), tool("write-note", false)] },
    };
  if (method === "resources/list")
    return { result: { resources: [{ uri: "demo://a", name: "a" }] } };
  if (method === "resources/read")
    return { result: { contents: [{ uri: params.uri, text: "a" }] } };
  if (method !== "tools/call" || params.name === "crash")
    return { error: { code: -32603, message: "broken" } };
  const content = [{ type: "text", text: "hi" }];
  return {
    result:
      params.name === "fail"
        ? { content, isError: true }
        : { content, structuredContent: { echoed: "hi" } },
  };
}

for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  if (request.id !== undefined)
    console.log(JSON.stringify({ jsonrpc: "2.0", id: request.id, ...answer(request) }));
}
