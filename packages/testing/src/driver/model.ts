import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { type ModelItem, type ModelStep, say } from "../steps.js";

/** The body of a request that Codex sent. `input` is all that the model has been told. */
export interface ModelRequest {
  input: ModelItem[];
}

/** Replies in order, then "Done." for ever; or a function that picks each reply. */
export type ModelScript = ModelStep[] | ((request: ModelRequest) => ModelStep);

/** A Responses API server on loopback. */
export interface ScriptedModel {
  url: string;
  requests: ModelRequest[];
  /** Replaces the script, and forgets the requests so far. */
  play(script: ModelScript): void;
  close(): void;
}

export async function startModel(): Promise<ScriptedModel> {
  let script: ModelScript = [];
  // This count goes on across scripts, so that no two replies or calls have the same id.
  let replyCount = 0;

  function nextStep(request: ModelRequest): ModelStep {
    const index = model.requests.length;
    model.requests.push(request);
    if (typeof script === "function") return script(request);
    return script[index] ?? say("Done.");
  }

  const server = createServer(async (request, response) => {
    if (request.method !== "POST" || request.url !== "/v1/responses") {
      response.writeHead(404).end();
      return;
    }
    try {
      const step = nextStep((await json(request)) as ModelRequest);
      replyCount++;
      reply(response, step, replyCount);
    } catch (error) {
      const message = `The model's script failed: ${error}`;
      response.writeHead(400).end(JSON.stringify({ error: { message } }));
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const model: ScriptedModel = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests: [],
    play(next) {
      script = next;
      model.requests = [];
    },
    close() {
      server.close().closeAllConnections();
    },
  };
  return model;
}

function reply(response: ServerResponse, step: ModelStep, serial: number): void {
  if ("status" in step) {
    response
      .writeHead(step.status, { "content-type": "application/json" })
      .end(JSON.stringify(step.body));
    return;
  }
  const id = `resp_${serial}`;
  function send(type: string, data: object): void {
    response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...data })}\n\n`);
  }
  response.writeHead(200, { "content-type": "text/event-stream" });
  send("response.created", { response: { id } });
  if ("hang" in step) return;
  if ("fail" in step) send("response.failed", { response: { id, error: step.fail } });
  if ("items" in step) {
    for (const [index, item] of step.items.entries()) {
      const callId = item.type.endsWith("_call") ? { call_id: `call_${serial}_${index}` } : {};
      send("response.output_item.done", { item: { ...callId, ...item } });
    }
    send("response.completed", { response: { id, usage: usage(step.inputTokens ?? 100) } });
  }
  response.end();
}

function usage(inputTokens: number): object {
  return {
    input_tokens: inputTokens,
    input_tokens_details: { cached_tokens: 80 },
    output_tokens: 10,
    output_tokens_details: { reasoning_tokens: 4 },
    total_tokens: inputTokens + 10,
  };
}
