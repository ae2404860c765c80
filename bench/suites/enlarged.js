// A simulated study of 6,000 documents, from a new seed each day. The reference takes minutes.
import { join } from "node:path";
import { compareWithReference, generateEnlargedStudy } from "../studies.js";

export const onRequest = true;

export default async function* () {
  const seed = Math.floor(Date.now() / 86_400_000);
  const study = join(generateEnlargedStudy({ firms: 1000, years: 6, seed }), "study.yaml");
  yield compareWithReference(`1,000 firms, 6 years, seed ${seed}`, study, 20);
}
