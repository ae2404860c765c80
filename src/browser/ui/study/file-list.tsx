import type { JSX } from "preact";
import { sum } from "../../../util/collections.ts";
import { formatDiagnostics } from "../../../io/diagnostic.ts";
import { formatCount } from "../../../report/labels.ts";
import { listSchemaKeys } from "../../../study/file/issues.ts";
import { getBaseName } from "../../files/dropped-files.ts";
import { check } from "../../state/check.ts";
import { study, studyData } from "../../state/design.ts";
import { assignRole, fileRows, type FileUse } from "../../state/file-rows.ts";
import { formatKeyLabel } from "../form/labels.ts";
import { toFormMessage } from "../form/messages.ts";
import { ROLE_DESCRIPTIONS } from "./role-descriptions.tsx";
import { TableOptions } from "./table-options.tsx";

function describeRow(row: FileUse[]): string[] {
  const [{ source, detection, reason = "", input }] = row;
  const inputs = row.flatMap((use) => use.input ?? []);
  if (input) {
    const rowCount = formatCount(sum(inputs.map(({ rows }) => rows)), "row");
    return [`${input.readAs}; ${rowCount}`, ...new Set(inputs.flatMap(({ notes }) => notes))];
  }
  if (!detection) return [source ? "It has not been read yet." : reason];
  const { role, readAs, configurationHint } = detection;
  if (source) return configurationHint ? [readAs, configurationHint] : [readAs];
  return [`It looks like ${formatKeyLabel(role).toLowerCase()} (${readAs}), but the study does not name it.`];
}

function RoleChoice({ row, title }: { row: FileUse[]; title: string }): JSX.Element {
  const [{ source, fixedRole }] = row;
  if (fixedRole) return <span class="badge">{formatKeyLabel(fixedRole)}</span>;
  return (
    <select
      aria-label={`Role of ${title}`}
      value={source?.role ?? ""}
      disabled={!studyData.value}
      onChange={(event) => assignRole(row, event.currentTarget.value)}
    >
      <option value="">Unused</option>
      {listSchemaKeys(["data"]).map((role) => (
        <option value={role}>{formatKeyLabel(role)}</option>
      ))}
    </select>
  );
}

function FileRow({ row }: { row: FileUse[] }): JSX.Element {
  const [{ path, source, detection }] = row;
  const title = `${path}${detection?.sheet ? `, ${detection.sheet}` : ""}${row.length > 1 ? ` and ${row.length - 1} more` : ""}`;
  const { errorMessage = "" } = check.value;
  const words = new Set(errorMessage.split(/[\s,:/]+/));
  const isNamedInError =
    source && row.some((use) => words.has(getBaseName(use.path)) || errorMessage.includes(use.path));
  return (
    <li>
      <RoleChoice row={row} title={title} />
      <div>
        <strong>{title}</strong>
        {describeRow(row).map((text) => (
          <p class="soft">{toFormMessage(text)}</p>
        ))}
        {formatDiagnostics(row.flatMap(({ input }) => input?.warnings ?? [])).map((text) => (
          <p class="soft warned">{toFormMessage(text)}</p>
        ))}
        {isNamedInError && <p class="hint mistake">{toFormMessage(errorMessage)}</p>}
        {source && <TableOptions row={row} errorMessage={isNamedInError ? errorMessage : ""} />}
      </div>
    </li>
  );
}

function MissingRow({ row: [{ path, source }, ...others] }: { row: FileUse[] }): JSX.Element {
  const role = source?.role ?? "";
  const descriptions: Partial<Record<string, unknown>> = ROLE_DESCRIPTIONS;
  return (
    <li>
      <span class="badge error">{formatKeyLabel(role)}</span>
      <div>
        <strong>Not found among your files</strong>
        <p class="soft">
          {(study.value?.isDraft && (descriptions[role] as JSX.Element)) ||
            `The study names ${path}${others.length > 0 ? ` and ${others.length} more` : ""}.`}
        </p>
      </div>
    </li>
  );
}

/** @param optionalRoles The roles whose files are not reported if they are missing. */
export function FileList({ optionalRoles = [] }: { optionalRoles?: string[] }): JSX.Element | null {
  if (fileRows.value.length === 0) return null;
  return (
    <ul class="read-as" aria-label="What each file was read as">
      {fileRows.value.map((row) => {
        const [{ path, source, detection }] = row;
        if (!source || source.entry) return <FileRow key={`${path} ${detection?.sheet}`} row={row} />;
        return !optionalRoles.includes(source.role) && <MissingRow row={row} />;
      })}
    </ul>
  );
}
