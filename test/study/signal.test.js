// A simulated signal is detected, and nothing is detected after the reports are shuffled among firms.
import t from "tap";
import { mean } from "#src/util/collections.ts";
import { Random } from "#src/util/random.ts";
import { assertAbove, assertBelow } from "../support/assertions.js";
import {
  formatCsvRows,
  createTempDirectory,
  parseCsvRows,
  runStudyIn,
  generateSmallMarket,
} from "../support/studies.js";

const market = generateSmallMarket({ firms: 200, years: 8 });

/** Permutes each year's reports among that year's firms, which makes text and outcome independent. */
function shuffleReports(files) {
  const random = new Random(7);
  const years = [...Map.groupBy(parseCsvRows(files["filings.csv"]), ({ filed }) => filed.slice(0, 4)).values()];
  const rows = years.flatMap((year) => random.toShuffled(year).map(({ path }, index) => ({ ...year[index], path })));
  return { ...files, "filings.csv": formatCsvRows(rows) };
}

const [signalDirectory, shuffledDirectory] = [market, shuffleReports(market)].map((files) =>
  createTempDirectory(files),
);
const STUDIES = [
  {
    outcome: "size-adjusted-return",
    models: ["svr", "rank-svm"],
    portfolio: { cuts: [0.2] },
    minSkill: 0.15,
    chanceSkill: 0,
  },
  {
    outcome: "takeover",
    models: ["logistic", "naive-bayes", "rbf-svm"],
    schedule: { trainYears: 2 },
    minSkill: 0.6,
    chanceSkill: 0.5,
  },
];

for (const { minSkill, chanceSkill, ...study } of STUDIES) {
  t.test(study.outcome, async (t) => {
    const measureSkill = async (directory) => {
      const { result, tables } = await runStudyIn(directory, { ...study, tune: "none", saveModels: "none" });
      return { ...result.evaluation.verdicts, meanSkill: mean(tables.summary.rows.map(({ skill }) => skill)) };
    };
    const [withSignal, withoutSignal] = [await measureSkill(signalDirectory), await measureSkill(shuffledDirectory)];
    assertAbove(t, withSignal.meanSkill, minSkill);
    t.equal(withSignal.skill.finding, "found");
    if (chanceSkill === 0) t.equal(withSignal.alpha.finding, "found");
    assertBelow(t, Math.abs(withoutSignal.meanSkill - chanceSkill), 0.07);
    t.not(withoutSignal.skill.finding, "found");
    t.not(withoutSignal.alpha.finding, "found");
  });
}
