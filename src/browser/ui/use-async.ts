import { useEffect, useState } from "preact/hooks";
import { describeError } from "../state/describe-error.ts";

/** Empty while the promise is pending. */
export interface AsyncState<T> {
  value?: T;
  errorMessage?: string;
}

/** Calls `load` whenever one of `dependencies` changes, and aborts the previous call. */
export function useAsync<T>(load: (signal: AbortSignal) => Promise<T>, dependencies: unknown[]): AsyncState<T> {
  const [state, setState] = useState<AsyncState<T>>({});
  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    setState({});
    load(signal).then(
      (value) => signal.aborted || setState({ value }),
      (error: unknown) => signal.aborted || setState({ errorMessage: describeError(error) }),
    );
    return () => controller.abort();
  }, dependencies);
  return state;
}
