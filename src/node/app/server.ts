import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer, type OutgoingHttpHeaders, type Server } from "node:http";
import { extname, join } from "node:path";
import { getErrorMessage, TenkayError } from "../../util/errors.ts";

const LOOPBACK = "127.0.0.1";
/** Guards against DNS rebinding: any other Host header is a domain that has been resolved to this machine. */
const LOOPBACK_HOST_PATTERN = /^(localhost|127\.0\.0\.1)(:\d+)?$/i;

const CONTENT_TYPES: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".svg": "image/svg+xml",
  ".txt": "text/plain; charset=utf-8",
};

const COMMON_HEADERS = {
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
  "Cross-Origin-Resource-Policy": "same-origin",
  "X-Content-Type-Options": "nosniff",
  "Referrer-Policy": "no-referrer",
  "Cache-Control": "no-cache",
};

interface StaticFile {
  body: Buffer;
  headers: OutgoingHttpHeaders;
}

/**
 * Each page declares its policy in a meta tag, for hosts that send no headers. `frame-ancestors` works only in a
 * header.
 */
function buildContentSecurityPolicy(page: Buffer): string {
  return `${/content="(default-src [^"]+)"/.exec(page.toString())?.[1]}; frame-ancestors 'self'`;
}

/** Reads all files at startup, so a request URL is never converted to a file path. */
function loadStaticFiles(directory: string): Map<string, StaticFile> {
  const files = new Map<string, StaticFile>();
  const appPolicy = buildContentSecurityPolicy(readFileSync(join(directory, "index.html")));
  for (const name of readdirSync(directory).filter((name) => extname(name) in CONTENT_TYPES)) {
    const body = readFileSync(join(directory, name));
    const policy = name.endsWith(".html") ? buildContentSecurityPolicy(body) : appPolicy;
    const headers = {
      "Content-Type": CONTENT_TYPES[extname(name)],
      "Content-Length": body.length,
      "Content-Security-Policy": policy,
      // Firefox treats the sandboxed report frame as another origin. `frame-ancestors` still limits who embeds it.
      ...(name === "frame.html" && { "Cross-Origin-Resource-Policy": "cross-origin" }),
    };
    files.set(`/${name}`, { body, headers: { ...COMMON_HEADERS, ...headers } });
  }
  return files.set("/", files.get("/index.html") as StaticFile);
}

/** Serves the built app in `directory` on the loopback interface. `port` 0 selects any free port. */
export async function serveApp(directory: string, port: number): Promise<Server> {
  const files = loadStaticFiles(directory);
  const server = createServer(({ method, url = "", headers: { host = "" } }, response) => {
    const sendError = (status: number, text: string, headers = {}): void =>
      void response
        .writeHead(status, { ...COMMON_HEADERS, "Content-Type": CONTENT_TYPES[".txt"], ...headers })
        .end(`${text}\n`);
    const file = files.get(url.split("?")[0]);
    if (!LOOPBACK_HOST_PATTERN.test(host)) sendError(403, `Open this app as ${LOOPBACK} or localhost.`);
    else if (method !== "GET" && method !== "HEAD")
      sendError(405, "Only GET and HEAD requests are allowed.", { Allow: "GET, HEAD" });
    else if (!file) sendError(404, "File not found.");
    else response.writeHead(200, file.headers).end(file.body);
  });
  try {
    await once(server.listen(port, LOOPBACK), "listening");
  } catch (cause) {
    const reason = (cause as NodeJS.ErrnoException).code === "EADDRINUSE" ? "it is in use" : getErrorMessage(cause);
    throw new TenkayError(`Cannot listen on port ${port}: ${reason}. Pass a different --port.`, { cause });
  }
  return server;
}
