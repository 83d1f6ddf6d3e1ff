// A stdio MCP server with one tool for each outcome that the recordings need.
import { createInterface } from "node:readline";

const tool = (name, readOnlyHint = true) => ({
  name,
  description: `demo ${name}`,
  inputSchema: { type: "object", properties: { text: { type: "string" } } },
  annotations: { readOnlyHint, destructiveHint: !readOnlyHint },
});

const TOOLS = [tool("echo"), tool("fail"), tool("crash"), tool("write-note", false)];
const INTERNAL_ERROR = { error: { code: -32603, message: "broken" } };

function answer({ method, params }) {
  switch (method) {
    case "initialize":
      return { result: serverDescription(params.protocolVersion) };
    case "tools/list":
      return { result: { tools: TOOLS } };
    case "tools/call":
      return callTool(params.name);
    case "resources/list":
      return { result: { resources: [{ uri: "demo://a", name: "a" }] } };
    case "resources/read":
      return { result: { contents: [{ uri: params.uri, text: "a" }] } };
    default:
      return INTERNAL_ERROR;
  }
}

function serverDescription(protocolVersion) {
  return {
    protocolVersion,
    capabilities: { tools: {}, resources: {} },
    serverInfo: { name: "demo", version: "1" },
  };
}

function callTool(name) {
  if (name === "crash") return INTERNAL_ERROR;
  const content = [{ type: "text", text: "hi" }];
  if (name === "fail") return { result: { content, isError: true } };
  return { result: { content, structuredContent: { echoed: "hi" } } };
}

for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  const isNotification = request.id === undefined;
  if (isNotification) continue;
  console.log(JSON.stringify({ jsonrpc: "2.0", id: request.id, ...answer(request) }));
}
