import { readFileSync, writeFileSync } from "node:fs";
import t from "tap";
import { readAllFiles, startMockServices } from "../../support/simulated-services.js";

t.test("files are saved unmodified under fixed names, and an invalid response overwrites nothing", async (t) => {
  const text =
    "This file was created using the 202002 CRSP database.\r\n\r\n,Mom\r\n202001,  1.5\r\n202002, -0.5\r\n\r\n  2019, 3\r\n";
  const [server, root] = [await startMockServices(t, { french: new Proxy({}, { get: () => text }) }), t.testdir()];
  t.match(await server.fetch(`${root}/out`, ["factors"]), {
    status: 0,
    stdout: /Momentum_Factor.csv: through 2020-02, from the 202002 CRSP/,
  });
  const saved = readAllFiles(root);
  t.same(
    Object.keys(saved).filter((name) => !name.startsWith("out/")),
    [],
  );
  t.equal(readFileSync(`${root}/out/F-F_Research_Data_Factors.csv`, "utf8"), text);
  t.notMatch(server.requests[0].headers["user-agent"], "@", "the user's e-mail address is sent only to the SEC");

  server.fault = (path, { body }) => ({ body: path.includes("Momentum") ? "<html>Moved</html>" : body.slice(0, -30) });
  t.match(await server.fetch(`${root}/out`, ["factors"]), { status: 1, stderr: /not fetched \(5\)/ });
  t.has(readAllFiles(root), saved);

  writeFileSync(`${root}/out/ME_Breakpoints.csv`, "my own");
  t.match(await server.fetch(`${root}/out`, ["factors"]), { status: 1, stderr: /ME_Breakpoints.csv was edited/ });
});
