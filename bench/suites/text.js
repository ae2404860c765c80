// Bytes in memory to tf-idf with bigrams, through the library, on real MD&As.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { TfidfVectorizer } from "tenkay";
import { sum } from "#src/util/collections.ts";
import { runPython, getScratchDirectory, timeFastest } from "../harness.js";
import { listSectionPaths, readSection } from "../text/sp500.js";

const MIN_DF = 3;

export default async function* () {
  const all = listSectionPaths();
  for (const paths of [all.slice(0, 50), all.slice(0, 1000)]) {
    const list = join(getScratchDirectory("text"), "paths.txt");
    writeFileSync(list, paths.join("\n"));
    const peer = JSON.parse(runPython("tfidf.py", MIN_DF, list));
    const documents = paths.map(readSection);
    const { seconds, result: x } = await timeFastest(() =>
      new TfidfVectorizer({ ngrams: [1, 2], minDf: MIN_DF }).fitTransform(documents),
    );
    const error = Math.abs(sum(x.values) / peer.total - 1);
    yield {
      work: `tf-idf with bigrams, ${paths.length} MD&As`,
      peer: "scikit-learn",
      peerSeconds: peer.seconds,
      seconds,
      target: 15,
      note: `${x.columns} columns against ${peer.columns}; the sums differ by ${error.toExponential(0)}`,
    };
  }
}
