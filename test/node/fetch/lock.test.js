import t from "tap";
import { lockDirectory } from "#src/node/fetch/lock.ts";

t.test("a directory stays locked until the lock is disposed", async (t) => {
  const directory = `${t.testdir()}/state`;
  const lock = lockDirectory(directory);
  t.throws(() => lockDirectory(directory), /Another download holds the lock/);
  lock[Symbol.dispose]();
  t.doesNotThrow(() => lockDirectory(directory)[Symbol.dispose]());
});

t.test("a directory that cannot be created is not reported as locked", async (t) => {
  t.throws(() => lockDirectory(`${t.testdir({ file: "" })}/file/state`), /Cannot write to .*state/);
});
