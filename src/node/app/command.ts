import type { AddressInfo } from "node:net";
import { fileURLToPath } from "node:url";
import { serveApp } from "./server.ts";

export async function runAppCommand({ port }: { port: number }): Promise<void> {
  const server = await serveApp(fileURLToPath(new URL(".", import.meta.resolve("#app"))), port);
  const { address, port: boundPort } = server.address() as AddressInfo;
  console.log(`http://${address}:${boundPort}/`);
  console.error("Open that address in a browser. Your data stays in the browser. Press Ctrl-C to stop.");
}
