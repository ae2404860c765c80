import pRetry from "p-retry";
import { isTenkayError, TenkayError } from "../../util/errors.ts";
import { formatMebibytes } from "../../io/limits.ts";
import { RateLimiter } from "./rate-limiter.ts";

/** `blocked` pauses all requests, `missing` fails this request, and `abortReason` aborts the whole download. */
type ResponseClassification = "blocked" | "missing" | { abortReason: string };

export interface Service {
  name: string;
  userAgent: string;
  /** Sent only to the origin of the requested URL, never to another origin that it redirects to. */
  authorization?: string;
  /** The download is aborted if the service still blocks requests after this many consecutive pauses. */
  maxConsecutivePauses: number;
  /**
   * Detects the service's error pages, which can also arrive with status 200.
   * @param prefix The first 4 KiB of the body, decoded as Latin-1.
   * @param hasSucceeded Whether an earlier request to the service has succeeded.
   * @returns `undefined` to classify the response by its status alone.
   */
  classifyResponse(status: number, prefix: string, hasSucceeded: boolean): ResponseClassification | undefined;
}

export interface ClientSettings {
  /** Maximum requests per second. */
  rate: number;
  /** Seconds to pause after a blocked request whose response has no Retry-After header. */
  wait: number;
}

/** A failure of one download. It is not retried, and the other downloads continue. */
export class DownloadError extends TenkayError {
  /** Whether the service reported that the resource does not exist. */
  readonly isNotFound: boolean;

  constructor(message: string, isNotFound = false) {
    super(message);
    this.isNotFound = isNotFound;
  }
}

/** Creates a `catch` handler that returns `getFallback()` if the resource does not exist, and rethrows otherwise. */
export function createNotFoundHandler<T>(getFallback: () => T): (error: unknown) => T {
  return (error) => {
    if (error instanceof DownloadError && error.isNotFound) return getFallback();
    throw error;
  };
}

/** Consumes a response body. If it throws a `TenkayError`, the response is invalid and the request is retried. */
export type BodyReader<T> = (body: AsyncIterable<Uint8Array>) => Promise<T>;

const MAX_RETRIES = 3;
const MAX_REDIRECTS = 5;
const MAX_CONSECUTIVE_FAILURES = 10;
const MAX_PAUSE_SECONDS = 3600;
const MAX_RESPONSE_BYTES = 256 * 2 ** 20;
const PREFIX_BYTES = 4096;
const BLOCKED = Symbol("blocked");

/** The HTTP client of one service. All requests, including retries and redirects, share its rate limiter. */
export class ServiceClient {
  private readonly rateLimiter: RateLimiter;
  private hasSucceeded = false;
  private pauseStartTime = -Infinity;
  private consecutivePauseCount = 0;
  private consecutiveFailureCount = 0;
  private readonly service: Service;
  private readonly settings: ClientSettings;
  private readonly abortController: AbortController;

  /** @param abortController Shared by the whole download. The client aborts it when no further request can succeed. */
  constructor(service: Service, settings: ClientSettings, abortController: AbortController) {
    this.service = service;
    this.settings = settings;
    this.abortController = abortController;
    this.rateLimiter = new RateLimiter(settings.rate, abortController.signal);
  }

  /** Like `get`, but buffers the body (at most 256 MiB) and passes it to `parse`. */
  getParsed<T>(url: URL, parse: (bytes: Uint8Array) => T | Promise<T>): Promise<T> {
    return this.get(url, async (body) => {
      const bytes = await readPrefix(body, MAX_RESPONSE_BYTES + 1);
      if (bytes.length > MAX_RESPONSE_BYTES) {
        throw new DownloadError(`the reply is over ${formatMebibytes(MAX_RESPONSE_BYTES)}`);
      }
      return parse(bytes);
    });
  }

  /**
   * Requests `url` and streams the body to `readBody`. Transient failures are retried with exponential backoff.
   * @throws {DownloadError} If this download failed. Any other error means that the whole download must stop.
   */
  async get<T>(url: URL, readBody: BodyReader<T>): Promise<T> {
    const { signal } = this.abortController;
    try {
      const result = await pRetry(() => this.requestUntilUnblocked(url, readBody), {
        retries: MAX_RETRIES,
        minTimeout: Math.min(this.settings.wait, 1) * 1000,
        shouldRetry: ({ error }) => isTransientError(error),
        signal,
      });
      this.consecutiveFailureCount = 0;
      return result;
    } catch (error) {
      signal.throwIfAborted();
      if (!isTransientError(error)) throw error;
      if (++this.consecutiveFailureCount < MAX_CONSECUTIVE_FAILURES) throw new DownloadError(error.message);
      this.abort(`${MAX_CONSECUTIVE_FAILURES} consecutive downloads failed, the last because ${error.message}.`);
    }
  }

  /** A blocked request does not count as a retry. `pauseRequests` limits how often it is repeated. */
  private async requestUntilUnblocked<T>(url: URL, readBody: BodyReader<T>): Promise<T> {
    for (;;) {
      const result = await this.requestOnce(url, readBody);
      if (result !== BLOCKED) return result;
    }
  }

  private async requestOnce<T>(url: URL, readBody: BodyReader<T>): Promise<T | typeof BLOCKED> {
    const { response, sendTime } = await this.sendFollowingRedirects(url);
    const body = streamBody(response);
    try {
      // This iterator has no `return` method, so the body stays open after its prefix has been read.
      const prefix = await readPrefix({ [Symbol.asyncIterator]: () => ({ next: () => body.next() }) }, PREFIX_BYTES);
      const { status } = response;
      const prefixText = prefix.toString("latin1", 0, PREFIX_BYTES);
      const classification = this.service.classifyResponse(status, prefixText, this.hasSucceeded);
      if (typeof classification === "object") this.abort(classification.abortReason);
      if (classification === "missing" || status === 404) {
        throw new DownloadError(`${this.service.name} does not have it`, true);
      }
      const isBlockedStatus = status === 403 || status === 429 || (status === 503 && parseRetryAfter(response));
      if (classification === "blocked" || isBlockedStatus) {
        this.pauseRequests(response, sendTime);
        return BLOCKED;
      }
      if (status !== 200) {
        const message = `${this.service.name} answered with HTTP ${status}`;
        throw status >= 500 || status === 408 ? new TenkayError(message) : new DownloadError(message);
      }
      this.hasSucceeded = true;
      if (sendTime > this.pauseStartTime) this.consecutivePauseCount = 0;
      return await readBody(prependChunk(prefix, body));
    } finally {
      await body.return();
    }
  }

  private async sendFollowingRedirects(initialUrl: URL): Promise<{ response: Response; sendTime: number }> {
    const { userAgent, authorization, name } = this.service;
    let url = initialUrl;
    let isSameOrigin = true;
    for (let redirectCount = 0; redirectCount <= MAX_REDIRECTS; redirectCount++) {
      isSameOrigin &&= url.origin === initialUrl.origin;
      const headers = { "user-agent": userAgent, ...(isSameOrigin && authorization ? { authorization } : {}) };
      await this.rateLimiter.acquire();
      const sendTime = performance.now();
      // Each request gets a dependent signal, because fetch never removes its listener from the signal.
      const signal = AbortSignal.any([this.abortController.signal]);
      const response = await fetch(url, { headers, redirect: "manual", signal }).catch((error: unknown) => {
        throw new TenkayError(`${initialUrl.host} could not be reached (${getErrorCode(error)})`);
      });
      const location = response.status >= 300 && response.status < 400 && response.headers.get("location");
      if (!location) return { response, sendTime };
      await response.body?.cancel();
      if (!URL.canParse(location, url)) break;
      url = new URL(location, url);
      if (url.protocol !== "https:" && url.protocol !== initialUrl.protocol) break;
    }
    throw new DownloadError(`${name} redirects it in a loop, or to an unsafe address`);
  }

  private pauseRequests(response: Response, sendTime: number): void {
    const { name, maxConsecutivePauses } = this.service;
    const seconds = parseRetryAfter(response) ?? this.settings.wait;
    // Requests that were in flight when the current pause began do not count as a new block.
    if (sendTime > this.pauseStartTime) {
      if (++this.consecutivePauseCount > maxConsecutivePauses || seconds > MAX_PAUSE_SECONDS) {
        this.abort(`${name} is still blocking requests (HTTP ${response.status}). Try again in an hour or more.`);
      }
      this.pauseStartTime = performance.now();
      console.error(`${name} blocked a request (HTTP ${response.status}). Waiting ${seconds} s; Ctrl+C is safe.`);
    }
    this.rateLimiter.pause(Math.min(seconds, MAX_PAUSE_SECONDS));
  }

  private abort(reason: string): never {
    this.abortController.abort(new TenkayError(reason));
    throw this.abortController.signal.reason;
  }
}

function isTransientError(error: unknown): error is TenkayError {
  return isTenkayError(error) && !(error instanceof DownloadError);
}

/** Reads whole chunks until it has at least `minByteCount` bytes or the stream ends. */
export async function readPrefix(stream: AsyncIterable<Uint8Array>, minByteCount: number): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let byteCount = 0;
  for await (const chunk of stream) {
    chunks.push(chunk);
    if ((byteCount += chunk.length) >= minByteCount) break;
  }
  return Buffer.concat(chunks);
}

async function* streamBody({ body }: Response): AsyncGenerator<Uint8Array, void> {
  try {
    if (body) yield* body;
  } catch (error) {
    throw new TenkayError(`the connection broke (${getErrorCode(error)})`);
  }
}

async function* prependChunk(chunk: Uint8Array, stream: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array> {
  yield chunk;
  yield* stream;
}

/** Only the code is reported, because fetch's error messages can contain URLs and headers. */
function getErrorCode(error: unknown): string {
  return ((error as Error).cause as NodeJS.ErrnoException | undefined)?.code ?? "no reason given";
}

/** Returns the Retry-After header in seconds, or `undefined` if it is absent or not in the future. */
function parseRetryAfter({ headers }: Response): number | undefined {
  const value = headers.get("retry-after") ?? "";
  const seconds = /^\d+$/.test(value) ? Number(value) : Math.ceil((Date.parse(value) - Date.now()) / 1000);
  return seconds > 0 ? seconds : undefined;
}
