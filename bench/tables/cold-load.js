// usage: node cold-load.js STUDY.yaml
// Prints the seconds and the CPU time, of all threads, that the study's data take to load.
import { readFileSync } from "node:fs";
import { parse } from "yaml";
import { getCompiledModule } from "#src/wasm/module.ts";
import { loadStudyData } from "#src/dataset/load.ts";
import { diskFiles } from "#src/node/disk-files.ts";

const studyPath = process.argv[2];
const { data, sections } = parse(readFileSync(studyPath, "utf8"));
getCompiledModule();
const [start, usage] = [performance.now(), process.cpuUsage()];
await loadStudyData(data, { files: diskFiles, studyPath, sections });
const { user, system } = process.cpuUsage(usage);
console.log(JSON.stringify({ seconds: (performance.now() - start) / 1000, cpuMs: (user + system) / 1000 }));
