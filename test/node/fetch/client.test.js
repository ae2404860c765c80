import { appendFileSync, readFileSync } from "node:fs";
import t from "tap";
import { ServiceClient } from "#src/node/fetch/client.ts";
import { Journal } from "#src/node/fetch/journal.ts";
import { checkSecRate, createSecService, createTiingoService } from "#src/node/fetch/services.ts";
import { assertAtLeast } from "../../support/assertions.js";
import {
  RATE_LIMIT_PAGE,
  buildBlockPage,
  startMockServices,
  TOKEN,
  USER_AGENT,
} from "../../support/simulated-services.js";

process.env.TIINGO_API_KEY = TOKEN;
const OK_RESPONSE = { body: "good data" };

/** Creates a client of a server that sends `responses` in order, then `OK_RESPONSE`. */
async function setUp(t, responses, { service = createSecService(USER_AGENT), ...settings } = {}) {
  const server = await startMockServices(t);
  server.fault = () => responses.shift() ?? OK_RESPONSE;
  const errorLog = t.capture(console, "error");
  const client = new ServiceClient(service, { rate: 5000, wait: 0.005, ...settings }, new AbortController());
  const get = () => client.getParsed(new URL("/file", server.url), (bytes) => bytes.toString());
  return { server, get, notices: errorLog };
}

t.test("block pages, server errors and broken connections are retried and never returned", async (t) => {
  const undeclared = { status: 403, body: buildBlockPage("Undeclared Automated Tool") };
  const blockResponses = [
    { status: 429 },
    { status: 403, body: RATE_LIMIT_PAGE },
    { body: RATE_LIMIT_PAGE },
    undeclared,
  ];
  const faults = [{ status: 500 }, { body: "x".repeat(20_000), truncate: true }];
  for (const fault of [...blockResponses, ...faults]) {
    const { server, get } = await setUp(t, [OK_RESPONSE, fault, fault]);
    t.same([await get(), await get(), server.requests.length], [OK_RESPONSE.body, OK_RESPONSE.body, 4]);
  }
});

t.test("a missing resource is not retried", async (t) => {
  for (const response of [{ status: 404 }, { status: 403, body: "<Error><Code>AccessDenied</Code></Error>" }]) {
    const { server, get } = await setUp(t, [response]);
    await t.rejects(get(), { isNotFound: true });
    t.equal(server.requests.length, 1);
  }
});

t.test("concurrent requests, retries and redirects share one rate limit", async (t) => {
  const redirect = { status: 302, headers: { location: "/moved" } };
  const { server, get } = await setUp(t, [{ status: 500 }, redirect, { status: 500 }, redirect], { rate: 50 });
  const start = performance.now();
  await Promise.all(Array.from({ length: 8 }, get));
  t.equal(server.requests.length, 12);
  server.requests.forEach(({ time }, index) => assertAtLeast(t, time - start, index * 20));
});

t.test("a rate of ten requests per second is allowed only for a mirror", async (t) => {
  t.throws(() => checkSecRate(10, "data.sec.gov"), /--rate of 9 or less/);
  t.doesNotThrow(() => checkSecRate(9, "data.sec.gov"));
  t.doesNotThrow(() => checkSecRate(10, "127.0.0.1"));
});

t.test("a blocked request pauses all requests for the Retry-After period", async (t) => {
  const {
    server,
    get,
    notices: errorLog,
  } = await setUp(t, [{ status: 429, headers: { "retry-after": "1" } }], { rate: 4 });
  await Promise.all([get(), get()]);
  assertAtLeast(t, server.requests.at(-1).time - server.requests[0].time, 1000);
  assertAtLeast(t, server.requests[1].time - server.requests[0].time, 1000, "the queued request is delayed too");
  t.match(errorLog.args(), [[/HTTP 429.*Waiting 1 s/]]);
});
t.test("a blocked request does not use up a retry", async (t) => {
  const { server, get } = await setUp(t, [{ status: 500 }, { status: 500 }, { status: 500 }, { status: 429 }]);
  t.same([await get(), server.requests.length], [OK_RESPONSE.body, 5]);
});

t.test("a service that keeps blocking requests or is unavailable aborts the run", async (t) => {
  const blocked = await setUp(t, Array(99).fill({ status: 403, body: RATE_LIMIT_PAGE }));
  await t.rejects(blocked.get(), /still blocking/);
  await t.rejects(blocked.get(), /still blocking/);
  t.equal(blocked.server.requests.length, 4);

  const undeclared = await setUp(t, [{ status: 403, body: buildBlockPage("Undeclared Automated Tool") }]);
  await t.rejects(undeclared.get(), /does not accept the User-Agent/);

  const unavailable = await setUp(t, Array(99).fill({ status: 502 }));
  for (let count = 0; count < 9; count++)
    await t.rejects(unavailable.get(), { message: "The SEC answered with HTTP 502" });
  await t.rejects(unavailable.get(), /10 consecutive downloads failed/);
});

t.test("Tiingo's hourly quota pauses the run, and its monthly quota aborts it", async (t) => {
  const buildQuotaResponse = (text) => ({ body: JSON.stringify({ detail: `Error: You have run over your ${text}.` }) });
  const responses = [
    buildQuotaResponse("hourly request allocation"),
    OK_RESPONSE,
    buildQuotaResponse("500 symbol look up for this month"),
  ];
  const { get } = await setUp(t, responses, { service: createTiingoService() });
  t.equal(await get(), OK_RESPONSE.body);
  await t.rejects(get(), /daily or monthly quota/);
});

t.test("the token is not sent after a cross-origin redirect", async (t) => {
  const otherServer = await startMockServices(t);
  const buildRedirect = (location) => ({ status: 302, headers: { location } });
  const { server, get } = await setUp(t, [buildRedirect("/near"), buildRedirect(`${otherServer.url}/far`)], {
    service: createTiingoService(),
  });
  otherServer.fault = () => buildRedirect(`${server.url}/back`);
  t.equal(await get(), OK_RESPONSE.body);
  const listTokens = ({ requests }) => requests.map(({ headers }) => headers.authorization);
  t.strictSame(listTokens(server), [`Token ${TOKEN}`, `Token ${TOKEN}`, undefined]);
  t.strictSame(listTokens(otherServer), [undefined]);

  server.fault = () => buildRedirect("/again");
  await t.rejects(get(), /redirects it in a loop/);
});

t.test("a journal drops a truncated line", async (t) => {
  const path = `${t.testdir()}/journal`;
  new Journal(path).set("a", 1);
  appendFileSync(path, '["b",2');
  new Journal(path).set("c", 3);
  t.same(new Journal(path).values(), [1, 3]);

  for (const value of [4, 5, 6]) new Journal(path).set("a", value);
  t.equal(readFileSync(path, "utf8"), '["a",5]\n["c",3]\n["a",6]\n', "compaction removes superseded lines");
});
