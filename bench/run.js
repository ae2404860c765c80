// usage: npm run bench [-- SUITE...]
// A suite is an async generator of { work, peer, peerSeconds, seconds, target, note }. One that exports
// `onRequest` takes long, and runs only when it is named.
import { readdirSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { installPeers } from "./harness.js";

const allSuites = readdirSync(new URL("suites", import.meta.url)).map((name) => name.replace(/\.js$/, ""));
const requestedSuites = process.argv.slice(2);
const unknown = requestedSuites.find((name) => !allSuites.includes(name));
if (unknown) throw new Error(`There is no suite "${unknown}". Choose from: ${allSuites.join(", ")}.`);

installPeers();
const printRow = (...cells) => console.log(`| ${cells.join(" | ")} |`);
const formatSeconds = (seconds) => (seconds === undefined ? "" : `${Number(seconds.toPrecision(3))} s`);

console.log(`${cpus()[0].model}, ${availableParallelism()} cores, Node ${process.versions.node}`);
for (const name of requestedSuites.length > 0 ? requestedSuites : allSuites) {
  const suite = await import(`./suites/${name}.js`);
  if (suite.onRequest && requestedSuites.length === 0) continue;
  console.log(`\n## ${name}\n`);
  printRow("Work", "Peer", "Peer's time", "tenkay", "Speed-up", "Target", "Check");
  printRow(...Array(7).fill("---"));
  for await (const { work, peer = "", peerSeconds, seconds, target, note = "" } of suite.default()) {
    const ratio = peerSeconds / seconds;
    const targetText = target ? `${target}×${ratio < target ? " missed" : ""}` : "";
    printRow(
      work,
      peer,
      formatSeconds(peerSeconds),
      formatSeconds(seconds),
      ratio ? `${ratio.toFixed(1)}×` : "",
      targetText,
      note,
    );
  }
}
