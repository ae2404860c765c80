import { formatCell } from "../../../report/format.ts";

export const getSignClass = (contribution: number): string => (contribution > 0 ? "raises" : "lowers");

export function formatContribution(contribution: number): string {
  return (contribution > 0 ? "+" : "−") + formatCell(Number(Math.abs(contribution).toPrecision(2)));
}
