import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { ModelKey } from "../../../backtest/model-run.ts";
import type { HoldingMessage } from "../../../report/index.ts";
import type { StoredRun } from "../../state/database.ts";
import { modelChoice } from "../../state/model-choice.ts";
import { HoldingDialog } from "./holding.tsx";
import { mountPrintCopy, type PrintCopy } from "./print-copy.ts";

type FrameMessage = HoldingMessage | PrintCopy | { type: "tenkay-frame" } | ({ type: "tenkay-selection" } & ModelKey);

interface Props {
  run: StoredRun;
  isHidden: boolean;
  /** Called once the report can be printed. */
  onPrintable: () => void;
}

/** Shows report.html in a sandboxed frame that has no access to the app's storage or the network. */
export function Report({ run, isHidden, onPrintable }: Props): JSX.Element {
  const frame = useRef<HTMLIFrameElement>(null);
  const [holding, setHolding] = useState<HoldingMessage | undefined>(undefined);
  const postToFrame = (message: object): void => frame.current?.contentWindow?.postMessage(message, "*");
  useLayoutEffect(() => {
    const controller = new AbortController();
    let printCopy: PrintCopy | undefined;
    let unmountPrintCopy: (() => void) | undefined;
    const handleMessage = ({ source, data }: MessageEvent<FrameMessage>): void => {
      if (source !== frame.current?.contentWindow) return;
      if (data.type === "tenkay-frame") void run.outputs["report.html"].text().then((html) => postToFrame({ html }));
      if (data.type === "tenkay-holding") setHolding(data);
      if (data.type === "tenkay-selection") modelChoice.value = { runId: run.id, key: data };
      if (data.type !== "tenkay-print-copy") return;
      printCopy = data;
      onPrintable();
    };
    const endPrint = (): void => (unmountPrintCopy = void unmountPrintCopy?.());
    modelChoice.value = { runId: run.id };
    addEventListener("message", handleMessage, controller);
    addEventListener("beforeprint", () => (unmountPrintCopy ??= printCopy && mountPrintCopy(printCopy)), controller);
    addEventListener("afterprint", endPrint, controller);
    return () => (controller.abort(), endPrint());
  }, [run.id]);
  const closeHolding = (): void => {
    setHolding(undefined);
    frame.current?.focus();
    postToFrame({ restoresFocus: true });
  };
  return (
    <>
      <iframe ref={frame} title="Report" src="frame.html" sandbox="allow-scripts" hidden={isHidden} />
      {holding && <HoldingDialog run={run} holding={holding} onClose={closeHolding} />}
    </>
  );
}
