import t from "tap";
import { factorRegression, ols } from "#src/node/library/index.ts";
import { assertClose } from "../support/assertions.js";
import { expectTenkayError, createUniformGenerator } from "../support/problems.js";

await t.test("ols agrees with the closed form", async (t) => {
  // Sxx = 10, Sxy = 6 and Syy = 6.
  const rows = [1, 2, 3, 4, 5].map((value) => [value]);
  const fit = ols(rows, [2, 4, 5, 4, 5], { lags: 0 });
  assertClose(t, fit.coefficients, [2.2, 0.6], 1e-12);
  assertClose(t, fit.residuals, [-0.8, 0.6, 1, -0.6, -0.2], 1e-12);
  const whiteError = Math.sqrt(4 * 0.64 + 0.36 + 0.36 + 4 * 0.04) / 10;
  assertClose(t, [fit.errors[1], fit.neweyWestErrors[1], fit.rSquared], [Math.sqrt(0.08), whiteError, 0.6], 1e-12);
  assertClose(t, ols(rows, [2, 4, 5, 4, 5], { intercept: false }).coefficients, [66 / 55], 1e-12);

  const doubled = rows.map(([value]) => [value, 2 * value]);
  t.throws(() => ols(doubled, [2, 4, 5, 4, 5]), expectTenkayError(/Column 2 is constant, or is a linear combination/));
  t.throws(() => ols(rows, [1, 2, 3, 4]), expectTenkayError(/number of outcomes \(4\) must equal the row count \(5\)/));
  t.throws(() => ols(rows, [1, 2, NaN, 4, 5]), expectTenkayError(/Item 3 of the outcomes is NaN/));
  t.throws(() => ols(rows.slice(0, 2), [1, 2]), expectTenkayError(/need 3 rows/));
});

await t.test("a factor regression is ols on excess returns", async (t) => {
  const nextFloat = createUniformGenerator(3);
  const generateSeries = () => Array.from({ length: 60 }, () => 0.1 * (nextFloat() - 0.5));
  const factors = {
    "Mkt-RF": generateSeries(),
    SMB: generateSeries(),
    HML: generateSeries(),
    RF: Array(60).fill(0.002),
  };
  const returns = generateSeries().map((noise, month) => 0.01 + 1.2 * factors["Mkt-RF"][month] + noise / 10);
  const expected = ols(
    returns.map((_, month) => ["Mkt-RF", "SMB", "HML"].map((name) => factors[name][month])),
    returns.map((value) => value - 0.002),
  );
  const fit = factorRegression(returns, factors, { longOnly: true });
  assertClose(t, [fit.alpha, fit.tNeweyWest], [expected.coefficients[0], expected.tNeweyWest[0]], 1e-9);
  t.equal(factorRegression(returns.with(5, NaN), factors, { longOnly: false }).months, 59);

  const inPercent = returns.map((value) => 100 * value);
  t.throws(() => factorRegression(returns, factors), expectTenkayError(/whether to subtract RF/));
  t.throws(() => factorRegression(inPercent, factors, { longOnly: true }), expectTenkayError(/in percent/));
  t.throws(() => factorRegression(returns, factors, { longOnly: true, model: "carhart" }), expectTenkayError(/Mom/));
  t.throws(
    () => factorRegression(returns.slice(1), factors),
    expectTenkayError(/number of values of Mkt-RF \(60\) must equal the row count \(59\)/),
  );
});
