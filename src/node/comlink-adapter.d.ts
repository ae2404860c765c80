// Comlink ships no types beside its ES module build of the adapter.
declare module "comlink/dist/esm/node-adapter.mjs" {
  import type { Endpoint } from "comlink";
  import type { MessagePort, Worker } from "node:worker_threads";

  export default function createNodeEndpoint(port: Worker | MessagePort): Endpoint;
}
