// usage: node load.js CRSP.csv
// Reads the file into a study's market, hash and delistings included. Prints the seconds and the returns found.
import { LinkGraph } from "#src/market/identifiers/links.ts";
import { readMarket } from "#src/market/returns/read-market.ts";
import { diskFiles } from "#src/node/disk-files.ts";

const sources = [{ input: { files: diskFiles, path: process.argv[2] } }];
const start = performance.now();
const { market } = await readMarket(sources, [], {
  links: new LinkGraph(),
  firstFilingDays: new Map(),
  needsAliases: () => false,
});
const seconds = (performance.now() - start) / 1000;
let returns = 0;
for (let cell = 0; cell < market.ret.length; cell++) if (!Number.isNaN(market.ret[cell])) returns++;
console.log(JSON.stringify({ seconds, returns }));
