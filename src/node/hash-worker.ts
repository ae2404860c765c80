// The entry point of a thread that hashes one file. It is built as dist/hash-worker.js.
import { parentPort, workerData } from "node:worker_threads";
import { hashFile } from "./hash-file.ts";

parentPort!.postMessage(hashFile(workerData as string));
