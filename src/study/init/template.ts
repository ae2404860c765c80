// Generates a commented study file for the data files that a directory scan detected.
import type { DetectedFile, DirectoryScan } from "../../dataset/detect/scan-directory.ts";
import { SIGNAL_ROLES } from "../../dataset/signals/signals.ts";
import { isStandardSection, SECTIONS } from "../../filings/section.ts";
import { getOutcomeDefinition, OUTCOME_DEFINITIONS, type OutcomeName } from "../../outcomes/registry.ts";

type Role = DetectedFile["role"];

const ROLES: Role[] = [
  "filings",
  "scores",
  "vectors",
  "indexes",
  "returns",
  "delistings",
  "links",
  "deals",
  "events",
  "factors",
  "market",
  "sizePortfolios",
  "breakpoints",
  "covariates",
];
const EXPECTED_INPUTS: Partial<Record<Role, string>> = {
  filings: "a table of cik, filed, path",
  returns: "a table of cik, date, ret",
  factors: "Kenneth French's files, which `tenkay fetch factors` downloads",
};
/** The tables of dated events, and the outcome that each suggests. */
const EVENT_OUTCOMES = [
  { role: "deals", outcome: "takeover" },
  { role: "events", outcome: "event" },
] as const;
const MAX_LISTED_ALTERNATIVES = 5;

const quoteIfNeeded = (text: string): string => (/^[a-z.][\w./-]*[./]\w+$/i.test(text) ? text : JSON.stringify(text));
const formatComment = (text: string): string => `# ${text.replace(/\s+/g, " ")}`;
const isSignalFile = ({ role }: Pick<DetectedFile, "role">): boolean => SIGNAL_ROLES.some((name) => name === role);
const getPathDepth = ({ path }: DetectedFile): number => path.split("/").length;

function formatSource({ role, path, sheet, readAs, configurationHint, textHeading }: DetectedFile): string {
  const extraKeys = [
    ...(textHeading ? [`columns: { text: ${JSON.stringify(textHeading)} }`] : []),
    ...(sheet ? [`sheet: ${JSON.stringify(sheet)}`] : []),
    ...(role === "market" ? ["kind: price-return"] : []),
  ];
  const value =
    extraKeys.length > 0 || configurationHint
      ? `{ ${[`path: ${quoteIfNeeded(path)}`, ...extraKeys].join(", ")} }`
      : quoteIfNeeded(path);
  return `${value} ${formatComment(role === "market" ? `${readAs}; write total-return if the index counts dividends` : readAs)}`;
}

/**
 * Selects the files that add a factor. The three-factor file takes precedence over the five-factor file, whose SMB is
 * constructed differently, and monthly files over daily ones.
 */
function selectFactorFiles(candidates: DetectedFile[]): DetectedFile[] {
  const getPriority = ({ readAs, fields }: DetectedFile): number =>
    readAs.startsWith("daily") ? 2 : Number(fields?.includes("RMW"));
  const sorted = candidates.toSorted((a, b) => getPriority(a) - getPriority(b));
  return sorted.filter(({ fields }, index) =>
    fields?.some((field) => !sorted.slice(0, index).some((earlier) => earlier.fields?.includes(field))),
  );
}

/** Selects the files for `role`. Several tables are combined only if they appear to be parts of one table. */
function selectSourcesForRole(role: Role, detectedFiles: DetectedFile[]): DetectedFile[] {
  const filterByRole = (requestedRole: Role): DetectedFile[] =>
    detectedFiles.filter((file) => file.role === requestedRole);
  const candidates = filterByRole(role).sort(
    (a, b) => getPathDepth(a) - getPathDepth(b) || a.path.length - b.path.length,
  );
  if (role === "factors") return selectFactorFiles(candidates);
  if (role === "links" || role === "covariates") return candidates;
  if (role === "indexes")
    return filterByRole("filings").some(({ configurationHint }) => configurationHint) ? candidates : [];
  if (role === "market") return [];
  if (role === "sizePortfolios" || role === "breakpoints") {
    return filterByRole("sizePortfolios").length > 0 && filterByRole("breakpoints").length > 0
      ? candidates.slice(0, 1)
      : [];
  }
  const getGroupKey = ({ path, readAs, isSingleSecurity, fields }: DetectedFile): string =>
    isSingleSecurity || (role === "filings" && !fields) ? readAs : path.replace(/\d+|\b(train|test|validate)\b/g, "");
  // Prefers a table in the same directory as the filings.
  const filingsDirectory =
    role === "filings" ? undefined : selectSourcesForRole("filings", detectedFiles)[0]?.path.replace(/[^/]*$/, "");
  const primaryFile = candidates.find(({ path }) => path.replace(/[^/]*$/, "") === filingsDirectory) ?? candidates[0];
  return candidates.filter(
    (file) => file === primaryFile || (!file.sheet && getGroupKey(file) === getGroupKey(primaryFile)),
  );
}

/** Returns the files that the template refers to, ordered by role. */
export function selectSources({ detected: detectedFiles }: DirectoryScan): DetectedFile[] {
  return ROLES.flatMap((role) => selectSourcesForRole(role, detectedFiles));
}

/** Returns the required roles that none of `sources` has. Scores or vectors can stand in for the filings. */
export function listMissingRoles(sources: Pick<DetectedFile, "role">[]): ("filings" | "returns")[] {
  return (["filings", "returns"] as const).filter(
    (role) => !sources.some((source) => source.role === role || (role === "filings" && isSignalFile(source))),
  );
}

function formatDataLines(
  role: Role,
  detectedFiles: DetectedFile[],
  selectedFiles: DetectedFile[],
  isOptional: boolean,
): string[] {
  const alternatives = detectedFiles.filter((file) => !selectedFiles.includes(file));
  const warningLines = [...new Set(selectedFiles.flatMap(({ configurationHint }) => configurationHint ?? []))].map(
    (ambiguity) => formatComment(`To settle: ${ambiguity}`),
  );
  const sourceLines =
    selectedFiles.length > 1
      ? [`${role}:`, ...selectedFiles.map((file) => `  - ${formatSource(file)}`)]
      : selectedFiles.map((file) => `${role}: ${formatSource(file)}`);
  const placeholderLines =
    detectedFiles.length === 0 && !isOptional && EXPECTED_INPUTS[role]
      ? [`${role === "factors" ? "# " : ""}${role}: ${role}.csv # not found: ${EXPECTED_INPUTS[role]}`]
      : [];
  return [
    ...warningLines,
    ...sourceLines,
    ...placeholderLines,
    ...alternatives.slice(0, MAX_LISTED_ALTERNATIVES).map((file) => formatComment(`${role}: ${formatSource(file)}`)),
  ];
}

function describeOutcomeChoices(): string {
  const choices = OUTCOME_DEFINITIONS.map(({ name, requiredInputs }) =>
    requiredInputs.length > 0 ? `${name} (needs ${requiredInputs.map(({ label }) => label).join(" and ")})` : name,
  );
  return `${choices.slice(0, -1).join(", ")}, or ${choices.at(-1)}`;
}

/** Returns the `vectors` and `models` keys. Without text or external vectors, only the score columns are ranked. */
function formatModelLines(selectedFiles: DetectedFile[], isBinary: boolean): string {
  const hasRole = (role: Role): boolean => selectedFiles.some((file) => file.role === role);
  const hasText = hasRole("filings") || !selectedFiles.some(isSignalFile);
  const vectors = [
    ...(hasText ? [isBinary ? "tfidf-1" : "logtfidf-1"] : []),
    ...(hasRole("vectors") ? ["external"] : []),
  ];
  const scoreColumns = selectedFiles.find(({ role }) => role === "scores")?.scoreColumns ?? [];
  const columnModels = scoreColumns.map((column) => `{ column: ${JSON.stringify(column)} }`);
  if (vectors.length === 0) return `models: [${columnModels.join(", ")}] # each column counts as a trial`;
  const models = [isBinary ? "logistic" : "ridge", ...columnModels].join(", ");
  return `vectors: [${vectors.join(", ")}] # also tfidf-12, logtfidf-1+covariates, bow-1, atn-1+meta, dbow-ns and more
models: [${models}] # also ${isBinary ? "rbf-svm, naive-bayes, linear-svm" : "svr, rank-svm, three-class"}`;
}

/** Returns the outcomes that the detected files suggest, most specific first. The last needs only returns. */
export function listSuggestedOutcomes(scan: DirectoryScan): OutcomeName[] {
  const selectedFiles = selectSources(scan);
  const hasMarketCaps = selectedFiles.some(
    ({ role, fields = [] }) =>
      role === "returns" && (fields.includes("mcap") || (fields.includes("shares") && fields.includes("price"))),
  );
  return [
    ...EVENT_OUTCOMES.flatMap(({ role, outcome }) => (selectedFiles.some((file) => file.role === role) ? outcome : [])),
    ...(hasMarketCaps ? (["size-adjusted-return"] as const) : []),
    "return",
  ];
}

/** Returns the study file's text. Its paths are relative to the scanned directory, where it must be saved. */
export function generateStudyTemplate(scan: DirectoryScan, outcome = listSuggestedOutcomes(scan)[0]): string {
  const selectedFiles = selectSources(scan);
  const data = ROLES.flatMap((role) =>
    formatDataLines(
      role,
      ...([scan.detected, selectedFiles].map((list) => list.filter((file) => file.role === role)) as [
        DetectedFile[],
        DetectedFile[],
      ]),
      role === "filings" && selectedFiles.some(isSignalFile),
    ),
  );
  const hasDeals = selectedFiles.some(({ role }) => role === "deals");
  const { kind, defaults: { trainYears = 1, side = "long-short" } = {} } = getOutcomeDefinition(outcome);
  const availableSections = selectedFiles.flatMap(({ sections = [] }) => sections);
  const section = availableSections.length === 0 || availableSections.includes("mda") ? "mda" : availableSections[0];
  const eventKind = EVENT_OUTCOMES.find((entry) => entry.outcome === outcome);
  const coverageLine = eventKind
    ? `# ${eventKind.role}Through: 2024-12 # the last month for which the ${eventKind.role} are complete, if the returns run longer\n`
    : "";
  return `# \`tenkay check\` shows how each file is read, and \`tenkay run\` runs the study.

# Paths are relative to this file.
data:
${data.map((line) => `  ${line}\n`).join("")}
# ${describeOutcomeChoices()}
outcome: ${outcome}
${coverageLine}
# Each March, train on the years before and rank every firm's latest report. \`form: on-filing\` trades as reports arrive.
schedule: { form: annual, month: 3, holdMonths: 12, trainYears: ${trainYears} }

sections: [${isStandardSection(section) ? section : JSON.stringify(section)}] # ${SECTIONS.join(", ")}, or a label in the section column
${formatModelLines(selectedFiles, kind === "binary")}
portfolio: { side: ${side}, cuts: [0.1] } # also buy: low, quantiles: 5

# sample: { forms: [10-K, 10-Q], minPrice: 1, minCap: 50000000, exchanges: [nyse, amex, nasdaq], excludeSic: [[6000, 6999]] }

# For a paper's whole design, name its preset and remove the settings below the data.
# preset: ${hasDeals ? "takeover-targets" : "return-ranking"} # or lazy-prices
`;
}
