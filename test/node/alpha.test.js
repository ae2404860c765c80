import { readFileSync } from "node:fs";
import t from "tap";
import { formatMonth, createMonth } from "#src/util/calendar.ts";
import { runTenkay } from "../support/cli.js";
import { assertClose } from "../support/assertions.js";
import { createTempDirectory } from "../support/studies.js";

const recorded = JSON.parse(readFileSync(new URL("../backtest/fixtures/statsmodels.json", import.meta.url)));
const { ret, factors, coefficients, tNeweyWest } = recorded.regressions[1];
const RISK_FREE = 0.002;

const formatMonthlyRows = (getCells) =>
  ret.map((_, index) => `${formatMonth(createMonth(2015, 1) + index)},${getCells(index)}\n`).join("");
const cwd = createTempDirectory({
  "three.csv": `date,Mkt-RF,SMB,HML,RF\n${formatMonthlyRows((index) => [...factors.slice(0, 3).map((factor) => factor[index]), RISK_FREE])}`,
  "momentum.csv": `date,Mom\n${formatMonthlyRows((index) => factors[3][index])}`,
  "wide.csv": `date,Hedge,Fund\n${formatMonthlyRows((index) => [ret[index], ret[index] + RISK_FREE])}`,
  "long.csv": `month,model,cut,ret\n${formatMonthlyRows((index) => `${index === 5 ? "SVR" : "svr"},0.1,${ret[index]}`)}${formatMonthlyRows((index) => `svr,0.2,${2 * ret[index]}`)}`,
  "percent.csv": `date,ret\n${formatMonthlyRows((index) => 100 * ret[index])}`,
  "early.csv": "date,ret\n1990-01,0.01\n1990-02,-0.02\n1990-03,0.03\n1990-04,0.01\n",
});

const runAlpha = (...args) => runTenkay(["alpha", ...args, "--factors", "three.csv", "momentum.csv"], { cwd });
const computeCarhartRows = async (...args) =>
  JSON.parse((await runAlpha(...args, "--json")).stdout).filter((row) => row.factors === "carhart");

t.test("without a side, each series is regressed with and without the risk-free rate", async (t) => {
  const rows = await computeCarhartRows("wide.csv");
  t.same(
    rows.map(({ series, side }) => `${series} ${side}`),
    ["Hedge long", "Hedge long-short", "Fund long", "Fund long-short"],
  );
  assertClose(
    t,
    rows.map((row) => row.alpha),
    [-1, 0, 0, 1].map((multiplier) => coefficients[0] + multiplier * RISK_FREE),
    1e-12,
  );
  assertClose(t, rows[2].tNeweyWest, tNeweyWest[0], 1e-10);
  t.match(rows[2], { from: "2015-01", to: "2018-05", months: 41 });
});

t.test("a long table is split into its series", async (t) => {
  const rows = await computeCarhartRows("long.csv", "--side", "long-short");
  t.same(
    rows.map(({ series }) => series),
    ["svr 0.1", "svr 0.2"],
  );
  assertClose(
    t,
    rows.map((row) => row.alpha),
    [coefficients[0], 2 * coefficients[0]],
    1e-12,
  );
});

t.test("ambiguous units are resolved with --units, and the default output is a table", async (t) => {
  t.match(await runAlpha("percent.csv"), { status: 1, stdout: /^$/, stderr: /Set --units percent if/ });
  const { stdout } = await runAlpha("percent.csv", "--units", "percent", "--side", "long-short");
  t.match(stdout, new RegExp(`carhart +41 +${(100 * coefficients[0]).toFixed(2)}%`));
  t.notMatch(stdout, "risk-free");
});

t.test("the command fails with the cause when no regression is possible", async (t) => {
  t.match(await runAlpha("early.csv"), { status: 1, stderr: /has 4, of which the factors cover 0/ });
  t.match(await runTenkay(["alpha", "wide.csv", "--factors", "momentum.csv"], { cwd }), {
    status: 1,
    stderr: /No factor file has Mkt-RF/,
  });
});
