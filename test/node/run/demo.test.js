import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import t from "tap";
import { runTenkay } from "../../support/cli.js";
import { createTempDirectory } from "../../support/studies.js";

t.test("the demo writes a template and three reports, and never overwrites an edited template", async (t) => {
  const cwd = createTempDirectory();
  const { status, stdout } = await runTenkay(["demo"], { cwd });
  t.equal(status, 0);
  const reports = new Set(stdout.match(/\S+report\.html/g));
  t.equal(reports.size, 3);
  for (const report of reports) t.match(readFileSync(join(cwd, report), "utf8"), /simulated/i);
  t.ok(existsSync(join(cwd, "tenkay-demo/filings.csv")));

  const study = join(cwd, "tenkay-demo/returns.yaml");
  appendFileSync(study, "seed: 2\n");
  t.match(await runTenkay(["demo"], { cwd }), { status: 1, stderr: /returns\.yaml/ });
  t.match(readFileSync(study, "utf8"), /seed: 2/);
});
