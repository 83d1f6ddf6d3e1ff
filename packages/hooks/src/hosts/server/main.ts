import { Server } from "./server.js";
import { Worker } from "./worker.js";
import { WORKER_ARGUMENT } from "./worker-process.js";

/**
 * Runs this process as the server of resident hooks, or as one of its workers.
 *
 * @param file - The bundled file that calls this. The hooks' bundles lie beside it.
 * @internal
 */
export function runServer(file: string): void {
  if (process.argv.includes(WORKER_ARGUMENT)) new Worker().listen();
  else new Server(file).listen();
}
