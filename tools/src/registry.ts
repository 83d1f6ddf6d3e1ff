import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";

const OUR_PACKAGE_PATH = /^\/(@codex-kit\/|create-codex-hooks)/;

/** The body that `npm publish` sends: the package's metadata, with its tarball attached. */
interface Publication {
  name: string;
  "dist-tags": object;
  versions: Record<string, { dist: { tarball: string } }>;
  _attachments: Record<string, { data: string }>;
}

export interface Registry {
  url: string;
  /** Each release that was published, as `NAME@VERSION`. */
  published: string[];
  close(): void;
}

/**
 * A registry on loopback for trying a release. It holds our packages, and redirects a request for
 * any other to `upstream`.
 */
export async function startRegistry(upstream: string): Promise<Registry> {
  const bodyByPath = new Map<string, string | Buffer>();
  const published: string[] = [];

  function publish(path: string, { _attachments, ...metadata }: Publication): void {
    const [attachment] = Object.values(_attachments);
    const tarball = Buffer.from(attachment?.data ?? "", "base64");
    for (const [version, { dist }] of Object.entries(metadata.versions)) {
      bodyByPath.set(new URL(dist.tarball).pathname, tarball);
      published.push(`${metadata.name}@${version}`);
    }
    bodyByPath.set(path, JSON.stringify(metadata));
  }

  const server = createServer(async (request, response) => {
    const [encodedPath = ""] = (request.url ?? "").split("?");
    const path = decodeURIComponent(encodedPath);
    const isOurs = OUR_PACKAGE_PATH.test(path);
    const isRegistryApi = path.startsWith("/-/");
    const body = bodyByPath.get(path);

    if (request.method === "PUT" && isOurs) {
      publish(path, (await json(request)) as Publication);
      response.writeHead(201).end("{}");
    } else if (request.method === "GET" && !isOurs && !isRegistryApi) {
      const location = upstream.replace(/\/$/, "") + request.url;
      response.writeHead(302, { location }).end();
    } else if (body === undefined) {
      response.writeHead(404).end("{}");
    } else {
      response.writeHead(200).end(body);
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  return {
    url: `http://127.0.0.1:${port}/`,
    published,
    close: () => server.close().closeAllConnections(),
  };
}
