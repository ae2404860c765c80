// LIWC's dictionary format: numbered categories between two lines of "%", then each word with its categories' numbers.
import { TenkayError } from "../../util/errors.ts";
import type { RawList } from "./word-lists.ts";

const isDivider = (line: string): boolean => /^\s*%\s*$/.test(line);

export function isLiwcDictionary(lines: string[]): boolean {
  return lines.some(isDivider);
}

export function parseLiwcDictionary(path: string, lines: string[]): RawList[] {
  const [openingIndex, closingIndex] = lines.flatMap((line, lineIndex) => (isDivider(line) ? [lineIndex] : []));
  if (closingIndex === undefined) {
    throw new TenkayError(`${path} has no second "%" line. Put one between the categories and the words.`);
  }
  const lists = new Map<number, RawList>();
  lines.forEach((line, lineIndex) => {
    if (lineIndex <= openingIndex || lineIndex === closingIndex || line.trim() === "") return;
    const rejectLine = (problem: string): never => {
      throw new TenkayError(`${path}, line ${lineIndex + 1}: ${JSON.stringify(line.trim().slice(0, 60))} ${problem}`);
    };
    if (lineIndex < closingIndex) {
      // The name of "31 posemo (Positive Emotions)" is "posemo".
      const [, categoryId, name] =
        /^\s*(\d+)\s+([^(]+)/.exec(line) ?? rejectLine("is not a category. Write its number, then its name.");
      if (lists.has(Number(categoryId))) rejectLine("repeats a category's number. Give it another.");
      lists.set(Number(categoryId), { name: name.trim(), entries: [] });
      return;
    }
    // "<of>131/125" and "(02 134)125/464" are conditional on an adjacent word. The number after the slash is the
    // default, and a condition without one adds no category.
    const unconditionalLine = line.replace(/[<(][^<>()]*[>)]\d+\/?/g, " ");
    const cells = unconditionalLine.trim().split(/\s+/);
    const wordEnd = Math.max(1, cells.findLastIndex((cell) => !/^\d+$/.test(cell)) + 1);
    if (wordEnd === cells.length && unconditionalLine === line)
      rejectLine("has no category. Put the categories' numbers after the word.");
    for (const categoryId of cells.slice(wordEnd)) {
      const list =
        lists.get(Number(categoryId)) ??
        rejectLine(`is in category ${categoryId}, which is not listed at the top. Add it.`);
      list.entries.push(cells.slice(0, wordEnd).join(" "));
    }
  });
  return [...lists.values()];
}
