import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";

const ROOT = fileURLToPath(new URL("../../../shared/", import.meta.url));

/** A path in the real test data, which sits beside the checkout and is not part of the project. */
export const resolveSharedPath = (path) => ROOT + path;

/** Options for a test that needs that data. Without the directory, the test is skipped. */
export const needsShared = { skip: !existsSync(ROOT) && "needs the real data in ../shared" };
