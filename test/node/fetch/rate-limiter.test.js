import t from "tap";
import { RateLimiter } from "#src/node/fetch/rate-limiter.ts";
import { assertAtLeast } from "../../support/assertions.js";

const countTimers = () => process.getActiveResourcesInfo().filter((type) => type === "Timeout").length;

t.test("overlapping pauses last until the longest one ends", async (t) => {
  const rateLimiter = new RateLimiter(5000, new AbortController().signal);
  const start = performance.now();
  rateLimiter.pause(0.1);
  rateLimiter.pause(0.01);
  await rateLimiter.acquire();
  assertAtLeast(t, performance.now() - start, 100);
});

for (const isPaused of [false, true]) {
  t.test(`an abort rejects queued requests and leaves no timer (paused: ${isPaused})`, async (t) => {
    const abortController = new AbortController();
    const initialTimerCount = countTimers();
    const rateLimiter = new RateLimiter(0.1, abortController.signal);
    await rateLimiter.acquire();
    const queuedRequest = rateLimiter.acquire();
    if (isPaused) rateLimiter.pause(10);
    abortController.abort(new Error("Interrupted."));
    await t.rejects(queuedRequest, /Interrupted/);
    t.equal(countTimers(), initialTimerCount);
  });
}
