import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { join } from "node:path";
import { Queue, Worker } from "bullmq";
import { Redis } from "ioredis";
import t from "tap";
import { MemoryStore } from "#src/execution/store.ts";
import { QUEUE_NAME, RUNNING_BUILDS_KEY } from "#src/node/queue/protocol.ts";
import { createQueueExecutor } from "#src/node/queue/queue-executor.ts";
import { range } from "#src/util/collections.ts";
import { assertAtMost } from "../../support/assertions.js";
import { CLI, runTenkay } from "../../support/cli.js";
import { runSamples } from "../../support/doc-samples.js";
import { createTempDirectory, generateSmallMarket, formatStudyFile, readCsvFiles } from "../../support/studies.js";

const isRedisMissing = spawnSync("redis-server", ["--version"]).error && !process.env.CI;

async function findFreePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

/**
 * Starts a process that is killed when the test ends. `waitForOutput` resolves when its output next matches a pattern.
 */
function startProcess(t, command, args, cwd) {
  const child = spawn(command, args, { cwd, env: { ...process.env, NODE_OPTIONS: "" } });
  t.teardown(() => child.kill("SIGKILL"));
  const listeners = [];
  for (const stream of [child.stdout, child.stderr])
    stream.on("data", (text) => listeners.forEach((listener) => listener(String(text))));
  child.waitForOutput = (pattern) =>
    new Promise((resolve) => listeners.push((text) => pattern.test(text) && resolve(child)));
  return child;
}

t.test("a study on a queue", { skip: isRedisMissing && "needs redis-server on the PATH" }, async (t) => {
  const cwd = createTempDirectory({
    ...generateSmallMarket({ firms: 100 }),
    "study.yaml": formatStudyFile({ outcome: "return", vectors: ["tfidf-1", "tfidf-12"], models: ["svr", "rank-svm"] }),
  });
  const port = await findFreePort();
  const startRedis = () =>
    startProcess(t, "redis-server", ["--bind", "127.0.0.1", "--port", port, "--save", ""], cwd).waitForOutput(
      /Ready to accept/,
    );
  let server = await startRedis();
  const killRedis = async () => {
    server.kill("SIGKILL");
    await once(server, "exit");
  };
  const queue = ["--queue", `redis://127.0.0.1:${port}`];
  const startWorker = (t, cache) =>
    startProcess(t, process.execPath, [CLI, "worker", ...queue, "--cache", cache, "--threads", "1"], cwd).waitForOutput(
      /is ready/,
    );
  const run = (out, ...options) => runTenkay(["run", "study.yaml", "--out", out, ...options], { cwd });

  await t.test(
    "two workers, one killed in the middle of a fit, write the same bytes as a single process",
    async (t) => {
      const workers = await Promise.all([startWorker(t, "shared"), startWorker(t, "shared")]);
      const killed = Promise.race(workers.map((worker) => worker.waitForOutput(/Started: fit/))).then((worker) =>
        worker.kill("SIGKILL"),
      );
      const { status, stderr } = await run("queued", ...queue, "--cache", "shared");
      t.equal(status, 0, stderr);
      t.ok(await killed);
      await run("alone", "--no-cache");
      t.strictSame(readCsvFiles(join(cwd, "queued")), readCsvFiles(join(cwd, "alone")));
    },
  );

  await t.test("15,000 tasks are all answered, with at most 1,000 in Redis at a time", async (t) => {
    const url = `redis://127.0.0.1:${port}/2`;
    const connection = new Redis(url, { maxRetriesPerRequest: null });
    const executor = await createQueueExecutor(url, new MemoryStore(), 1e9);
    const jobs = new Queue(QUEUE_NAME, { connection });
    const tasks = range(0, 15_000);
    const results = Promise.all(tasks.map((task) => executor.run("count", task)));
    const waitingCounts = [];
    const echoTask = async ({ id, data }) => {
      if (id.startsWith("00")) waitingCounts.push(await jobs.getWaitingCount());
      return data.task;
    };
    const worker = new Worker(QUEUE_NAME, echoTask, { connection, concurrency: 200 });
    t.equal((await results).join(), tasks.join());
    assertAtMost(t, Math.max(...waitingCounts), 1000);
    await Promise.all([worker.close(), executor.close(), jobs.close()]);
    connection.disconnect();
  });

  await t.test("tasks are resubmitted after Redis is killed and restarted empty", async (t) => {
    const worker = await startWorker(t, "restarted");
    const result = run("resumed", ...queue, "--cache", "restarted");
    await worker.waitForOutput(/Started: count/);
    await killRedis();
    server = await startRedis();
    t.match(await result, { status: 0 });
    t.strictSame(readCsvFiles(join(cwd, "resumed")), readCsvFiles(join(cwd, "alone")));
  });

  await t.test("the run fails if Redis does not return", async (t) => {
    const worker = await startWorker(t, "abandoned");
    const result = run("never", ...queue, "--cache", "abandoned", "--queue-timeout", "2");
    await worker.waitForOutput(/Started: /);
    await killRedis();
    t.match(await result, { status: 1, stderr: /tenkay: Redis at 127\.0\.0\.1:\d+ has not responded for 2 seconds/ });
    server = await startRedis();
  });

  await t.test("the code samples in docs/cluster.md run", (t) =>
    runSamples(t, "docs/cluster.md", { rewrite: (code) => code.replaceAll("localhost:6379", `127.0.0.1:${port}/1`) }),
  );

  await t.test("a worker with a different cache directory fails the run", async (t) => {
    await startWorker(t, "elsewhere");
    t.match(await run("never", ...queue, "--cache", "shared"), { status: 1, stderr: /same shared directory/ });
  });

  await t.test("a worker of another version exits with both versions", async (t) => {
    const redis = new Redis(port, "127.0.0.1");
    await redis
      .multi()
      .del(RUNNING_BUILDS_KEY)
      .zadd(RUNNING_BUILDS_KEY, Date.now() + 60_000, "9.9.9 (0123456789abcdef)")
      .exec();
    redis.disconnect();
    t.match(await runTenkay(["worker", ...queue, "--cache", "shared"], { cwd }), {
      status: 1,
      stderr: /Version mismatch.*9\.9\.9/,
    });
  });

  await t.test("the error names an unreachable server without its password", async (t) => {
    const { status, stderr } = await run(
      "never",
      "--queue",
      `redis://:secret@127.0.0.1:${await findFreePort()}`,
      "--cache",
      "shared",
    );
    t.equal(status, 1);
    t.match(stderr, /Cannot reach Redis at 127\.0\.0\.1/);
    t.notMatch(stderr, /secret/);
  });
});
