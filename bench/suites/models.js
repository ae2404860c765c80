// Each model on the real MD&As, beside its fastest peer.
import { mean, range } from "#src/util/collections.ts";
import { LINEAR_KERNEL } from "#src/wasm/linalg/gram.ts";
import { buildGrid, searchGrid } from "#src/estimators/grid.ts";
import { rbfSvm } from "#src/estimators/definitions/rbf-svm.ts";
import { runModelPeers, runtime, benchmarkLinear, benchmarkRbf, loadStudyFolds, withFold } from "../folds.js";
import { resolveSharedPath, timeFastest } from "../harness.js";

const loadSharedFolds = (name, ...kinds) => loadStudyFolds(resolveSharedPath(`studies/${name}.yaml`), ...kinds);

async function benchmarkGram(fold) {
  const share = mean(fold.y);
  const contrast = fold.y.map((label) => label - share);
  const { seconds, result } = await timeFastest(() =>
    withFold(fold, ({ gram }) =>
      gram.use(() => {
        const scores = runtime.allocate(Float64Array, gram.stride);
        gram.multiplyInto(scores, LINEAR_KERNEL, runtime.copy(Float64Array, contrast));
        return scores.read(contrast.length);
      }),
    ),
  );
  const level = mean(result);
  const answer = result.map((score) => score - level);
  return { work: `Gram matrix: ${fold.label}`, seconds, target: 2.5, ...runModelPeers("gram", fold, answer) };
}

function benchmarkGrid(fold) {
  const trainRowCount = Math.round((fold.y.length * 5) / 6);
  const { seconds, answer } = withFold(fold, (data) => {
    const grid = buildGrid(rbfSvm.getPublishedGrid(false), rbfSvm.computeDefaults(data), {});
    const runs = range(0, 4).map(() => {
      const start = performance.now();
      const scores = searchGrid(rbfSvm, data, {}, range(0, trainRowCount), grid, (all) => all.slice(trainRowCount));
      return { seconds: (performance.now() - start) / 1000, answer: scores.at(-1) };
    });
    return runs.sort((a, b) => a.seconds - b.seconds)[0];
  });
  const work = `28-point grid on one Gram: ${fold.label}`;
  return { work, seconds, target: 4, ...runModelPeers("grid", fold, answer, trainRowCount) };
}

export default async function* () {
  const [counts, words, bigrams] = loadSharedFolds("takeover", "bow-1", "tfidf-1", "tfidf-12");
  for (const fold of [words, bigrams]) yield benchmarkGram(fold);
  yield* benchmarkRbf(bigrams, { "rbf-svm": 50, "rbf-svm-intelex": 5 });
  yield benchmarkGrid(words);
  for (const fold of [counts, words, bigrams]) yield benchmarkLinear("logistic", fold, 3);
  const [returns] = loadSharedFolds("returns", "atn-1");
  for (const fold of [returns, ...loadSharedFolds("volatility", "tfidf-1")]) yield benchmarkLinear("svr", fold, 3);
  yield benchmarkLinear("rank-svm", returns, 20);
}
