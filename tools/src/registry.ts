import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";

const OURS = /^\/(@codex-kit\/|create-codex-hooks)/;

interface Publication {
  name: string;
  "dist-tags": object;
  versions: Record<string, { dist: { tarball: string } }>;
  _attachments: Record<string, { data: string }>;
}

export interface Registry {
  url: string;
  /** As `NAME@VERSION`. */
  published: string[];
  close(): void;
}

/** A registry on loopback for trying a release. It holds our packages, and sends readers of others to `upstream`. */
export async function startRegistry(upstream: string): Promise<Registry> {
  const stored = new Map<string, string | Buffer>();
  const published: string[] = [];
  const server = createServer(async (request, response) => {
    const path = decodeURIComponent(request.url?.split("?")[0] ?? "");
    if (request.method === "PUT" && OURS.test(path)) {
      const { _attachments, ...packument } = (await json(request)) as Publication;
      for (const [version, { dist }] of Object.entries(packument.versions)) {
        stored.set(
          new URL(dist.tarball).pathname,
          Buffer.from(Object.values(_attachments)[0]?.data ?? "", "base64"),
        );
        published.push(`${packument.name}@${version}`);
      }
      stored.set(path, JSON.stringify(packument));
      response.writeHead(201).end("{}");
    } else if (request.method === "GET" && !OURS.test(path) && !path.startsWith("/-/")) {
      response.writeHead(302, { location: upstream.replace(/\/$/, "") + request.url }).end();
    } else {
      response.writeHead(stored.has(path) ? 200 : 404).end(stored.get(path) ?? "{}");
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  return { url, published, close: () => server.close().closeAllConnections() };
}
