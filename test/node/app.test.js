import { once } from "node:events";
import { get } from "node:http";
import t from "tap";
import { startApp } from "../support/app.js";
import { runTenkay } from "../support/cli.js";

const { url, close } = await startApp();
t.teardown(close);

/** Unlike `fetch`, it sends the path and the Host header as given. */
async function requestStatus(options) {
  const [response] = await once(get(url, { agent: false, ...options }), "response");
  return response.resume().statusCode;
}

t.test("the app is served on loopback with cross-origin isolation and a content security policy", async (t) => {
  t.equal(new URL(url).hostname, "127.0.0.1");
  t.match(Object.fromEntries((await fetch(url)).headers), {
    "cross-origin-opener-policy": "same-origin",
    "cross-origin-embedder-policy": "require-corp",
    "content-security-policy": /^default-src 'none';.*frame-ancestors 'self'$/,
  });
});

t.test("other paths, methods and hosts are rejected", async (t) => {
  for (const path of ["/cli.js", "/../cli.js", "/%2e%2e/cli.js", "/../../package.json"])
    t.equal(await requestStatus({ path }), 404, path);
  t.equal(await requestStatus({ method: "POST" }), 405);
  t.equal(await requestStatus({ headers: { host: "other.example" } }), 403);
});

t.test("the error names a port that is in use", async (t) => {
  const { port } = new URL(url);
  t.match(await runTenkay(["app", "--port", port]), { status: 1, stderr: RegExp(`port ${port}: it is in use`) });
});
