// The expected values come from bench/peers/reference.py, which uses scikit-learn and statsmodels. The solvers converge
// to slightly different points, so a firm at the boundary of a cut may fall on either side.
// The unigram naive Bayes portfolios differ, because the reference counts a uuencoded attachment as words.
import t from "tap";
import { assertBelow } from "../../support/assertions.js";
import { runTenkay } from "../../support/cli.js";
import { needsShared, resolveSharedPath } from "../../support/shared.js";
import { createTempDirectory, parseCsvRows, readCsvFiles } from "../../support/studies.js";

const STUDIES = {
  returns: { scores: 3358, skill: false, alphas: { "atn-1 svr 0.1": [-0.0055134325, -1.318103] } },
  volatility: { scores: 2798, skill: true, alphas: { "tfidf-12 svr 0.1": [0.0073710227, 1.365322] } },
  takeover: {
    scores: 12324,
    skill: false,
    alphas: {
      "tfidf-12 naive-bayes 0.1": [-0.0053964953, -2.230368],
      "tfidf-12 logistic 0.1": [0.0031469241, 0.951732],
    },
  },
};

for (const [name, { scores: scoreCount, skill: hasSkill, alphas }] of Object.entries(STUDIES)) {
  t.test(name, needsShared, async (t) => {
    const out = createTempDirectory();
    const { status, stderr } = await runTenkay([
      "run",
      resolveSharedPath(`studies/${name}.yaml`),
      "--out",
      out,
      "--no-cache",
    ]);
    t.equal(status, 0, stderr);
    const tables = readCsvFiles(out);
    t.equal(tables["scores.csv"].trimEnd().split("\n").length - 1, scoreCount);
    for (const [portfolio, expected] of Object.entries(alphas)) {
      const { alpha, t_nw } = parseCsvRows(tables["alphas.csv"]).find(
        ({ vectors, model, cut, factors }) => `${vectors} ${model} ${cut} ${factors}` === `${portfolio} carhart`,
      );
      assertBelow(t, Math.abs(alpha - expected[0]), 2e-4, `${portfolio}: alpha ${alpha}`);
      assertBelow(t, Math.abs(t_nw - expected[1]), 0.05, `${portfolio}: t_nw ${t_nw}`);
    }
    const positiveVerdicts = parseCsvRows(tables["verdicts.csv"]).filter(({ finding }) => finding === "found");
    t.same(
      positiveVerdicts.map(({ question }) => question),
      hasSkill ? ["skill"] : [],
    );
  });
}
