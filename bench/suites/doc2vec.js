// Two cores on each side. As in a study, a model infers its training documents and a year's new ones.
import { DOC2VEC_VARIANTS } from "#src/vectorizers/doc2vec-settings.ts";
import { prepareSample } from "../doc2vec/sample.js";
import { fitInProcess, fitConcurrently } from "../doc2vec/processes.js";

const THREADS = 2;

/** `tenkay` holds the times of `modelCount` concurrent models, and `peer` those of one. */
function buildComparisonRow(variant, work, peer, tenkay, modelCount) {
  const formatSpeedup = (step) => `${((modelCount * peer[step]) / tenkay[step]).toFixed(1)}×`;
  const memory = tenkay.megabytes ? `; ${Math.round(tenkay.megabytes)} MB against ${Math.round(peer.megabytes)}` : "";
  return {
    work: `${variant}: ${work}`,
    peer: "gensim, corpus_file",
    peerSeconds: peer.train + peer.infer,
    seconds: (tenkay.train + tenkay.infer) / modelCount,
    target: variant.startsWith("dm") ? 2 : 5,
    note: `training ${formatSpeedup("train")}, inference ${formatSpeedup("infer")}${memory}`,
  };
}

export default async function* () {
  const directory = prepareSample({ step: 24, wordLimit: 10_000, lastTrainYear: 2022 });
  for (const variant of DOC2VEC_VARIANTS) {
    const [peer, tenkay] = ["gensim", "tenkay"].map((side) => fitInProcess(side, directory, variant, 1, THREADS));
    yield buildComparisonRow(variant, "train on 70 MD&As, infer 87", peer, tenkay, 1);
    // A DM model trains on one thread, so a study gives each core a model of its own.
    if (!variant.startsWith("dm")) continue;
    yield buildComparisonRow(
      variant,
      "each of two models at once",
      peer,
      await fitConcurrently(directory, variant, [1, 2]),
      2,
    );
  }
}
