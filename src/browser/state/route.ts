// The route is the URL's fragment, so that any static host can serve the app and the Back button works.
import { signal } from "@preact/signals";

const parseRoute = (): string[] => location.hash.split("/").slice(1);

/** Such as ["runs", "3f2a", "downloads"]. */
export const route = signal(parseRoute());

addEventListener("hashchange", () => (route.value = parseRoute()));

export const buildHref = (...segments: string[]): string => `#/${segments.join("/")}`;

export function navigate(...segments: string[]): void {
  location.assign(buildHref(...segments));
  route.value = segments;
}
