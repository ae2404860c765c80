// The entry point of the script that is inlined in every report.
import type { PageData } from "../data/page-data.ts";
import { handleFragmentLinks } from "./links.ts";
import { PanelRenderer } from "./panel-renderer.ts";
import { expandDetailsForPrint } from "./print.ts";
import { watchSelection } from "./selection.ts";
import { makeSortable } from "./sort.ts";

const data = JSON.parse(document.getElementById("data")!.textContent) as PageData;

document.documentElement.classList.add("live");
const renderer = new PanelRenderer(data);
watchSelection(data, (selection) => {
  renderer.setSelection(selection);
  // The app, which shows the report in a frame, scores new filings with the selected model.
  const { section, vectors, model } = selection.model;
  window.parent.postMessage({ type: "tenkay-selection", section, vectors, model }, "*");
});
handleFragmentLinks();
expandDetailsForPrint();
document.querySelectorAll<HTMLTableElement>("table.sortable").forEach(makeSortable);
