import t from "tap";
import { getOutcomeDefinition } from "#src/outcomes/registry.ts";
import { buildResultTables } from "#src/report/tables/index.ts";
import { assertAtMost } from "../support/assertions.js";
import { computeFindingRate, getFindings, simulateFindings } from "../support/calibration.js";
import { simulateBacktest } from "../support/simulated-backtest.js";
import { runEvaluation } from "../support/small-backtest.js";
import { createTempDirectory, runStudyIn } from "../support/studies.js";
import { generateTraitMarket } from "../support/trait-market.js";

const SINGLE_PORTFOLIO = { models: 1, cuts: [0.1], placebos: 100 };
const listFindings = (input) => Object.values(getFindings(runEvaluation(input)));

/** Runs a small simulated market from its text. */
function runTraitMarket(kind, study) {
  const files = generateTraitMarket(kind, 3, { firmCount: 300, wordCount: 60 });
  return runStudyIn(createTempDirectory(files), { ...JSON.parse(files["study.yaml"]), ...study });
}

t.test("a result in the wrong direction is opposite, and found if the lowest scores are bought", async (t) => {
  const input = simulateBacktest({ ...SINGLE_PORTFOLIO, signal: -0.015 });
  t.same(listFindings(input), ["opposite", "opposite", "opposite"]);
  input.settings.portfolio.buy = "low";
  t.same(listFindings(input), ["found", "found", "found"]);
});

t.test("a loss that is due to trading costs is not opposite", async (t) => {
  const { verdicts, models } = runEvaluation(simulateBacktest({ ...SINGLE_PORTFOLIO, cost: 0.1, seed: 2 }));
  assertAtMost(t, models[0].portfolios[0].checks.excess.tNeweyWest, -3);
  t.equal(verdicts.alpha.finding, "none");
});

t.test("a score that only predicts volatility has no skill for returns", async (t) => {
  const { result } = await runTraitMarket("volatility");
  const { verdicts, models } = result.evaluation;
  assertAtMost(t, models[0].skill.test.pHolm, 0.05, "the ranks alone pass");
  t.match(verdicts.skill, { finding: "none", detail: /unranked returns.*Ranks alone can reflect volatility/ });
});

t.test("a column is a return if its heading says so", async (t) => {
  const isReturn = (column) => getOutcomeDefinition({ column, known: "known" }).isReturn;
  const returns = ["return", "excess_return", "abnormalReturns", "ret_12m", "exret", "BHAR", "car3", "Return (%)"];
  t.same([...returns, "return_on_assets", "return volatility", "regret", "scar", "trait"].filter(isReturn), returns);
});

t.test("the verdicts keep their size when holding periods overlap", async (t) => {
  const { findings } = simulateFindings(30, { ...SINGLE_PORTFOLIO, firms: 100, years: 9, holdMonths: 36 });
  for (const question of ["alpha", "skill", "increment"])
    assertAtMost(t, computeFindingRate(findings, question), 0.1, question);
});

t.test("alphas are tested on the fullest factor model, unless checks.factorModel names another", async (t) => {
  const portfolio = { cuts: [0.25] };
  const { result: fullest, tables } = await runTraitMarket("rmw", { portfolio });
  t.match(fullest.evaluation.verdicts.alpha, { finding: "none", detail: /six-factor alpha/ });
  t.same(
    tables.alphas.rows.map(({ factors }) => factors),
    ["capm", "ff3", "carhart", "ff5", "ff6"],
  );
  t.same(fullest.record.warnings, []);
  const { result: carhart } = await runTraitMarket("rmw", { portfolio, checks: { factorModel: "carhart" } });
  t.match(carhart.evaluation.verdicts.alpha, { finding: "found", detail: /Carhart alpha/ });
  await t.rejects(
    runTraitMarket("rmw", {
      data: { filings: "filings.csv", returns: "returns.csv" },
      checks: { factorModel: "capm" },
    }),
    /checks.factorModel is capm, but the factor files lack Mkt-RF/,
  );
});

t.test("survivor-only returns give a warning with the evidence", async (t) => {
  const { result } = await runTraitMarket("survivors");
  t.match(result.record.warnings.join(), /only survivors.*of the \d+ firms that stopped filing.*0 end early/);
  t.match(result.backtest.survivorshipEvidence, /stopped filing/);
});

t.test("on survivor-only returns, only the verdicts about returns become unknown", async (t) => {
  const survivorshipEvidence = "No series ends early.";
  const simulateSurvivors = (options) => ({
    ...simulateBacktest({ ...SINGLE_PORTFOLIO, ...options }),
    survivorshipEvidence,
  });
  for (const signal of [0.015, -0.015]) {
    for (const verdict of Object.values(runEvaluation(simulateSurvivors({ signal })).verdicts))
      t.match(verdict, { finding: "unknown", detail: survivorshipEvidence });
  }
  const takeovers = simulateSurvivors({ signal: 0.015, takeoverSignal: 1, outcome: "takeover" });
  t.same(listFindings(takeovers), ["unknown", "found", "found"]);
});

t.test("captions and verdicts name only the controls that were applied", async (t) => {
  const collectText = (missingFields) => {
    const input = simulateBacktest({ ...SINGLE_PORTFOLIO, signal: 0.01, outcome: "return" });
    for (const observation of input.samples[0].observations) Object.assign(observation, missingFields);
    const evaluation = runEvaluation(input);
    const tables = buildResultTables(input, evaluation);
    const captions = ["alpha-checks", "skill", "fama-macbeth", "increment"].map((name) => tables[name].caption);
    return [...captions, ...Object.values(evaluation.verdicts).map(({ detail }) => detail)].join(" ");
  };
  t.match(collectText({}), /matched on entry month, size and industry.*industry fixed effects.*control for log cap/);
  t.match(collectText({ sic: NaN }), /matched on entry month and size\./);
  t.notMatch(collectText({ sic: NaN, mcap: NaN }), /industry|size|log cap/);
});
