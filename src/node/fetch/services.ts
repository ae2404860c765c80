import { TenkayError } from "../../util/errors.ts";
import { VERSION } from "#build-info";
import type { Service } from "./client.ts";

const DEFAULT_USER_AGENT = `tenkay/${VERSION}`;
/** The SEC allows ten requests per second, and evenly spaced requests can arrive in a burst. */
const MAX_SEC_RATE = 9;

/** Returns a service's base URL, which `environmentVariable` can override with that of a mirror. */
function readBaseUrl(environmentVariable: string, defaultUrl: string): URL {
  const text = process.env[environmentVariable] || defaultUrl;
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
    throw new TenkayError(
      `${environmentVariable} must be an http or https URL without credentials, such as ${defaultUrl}.`,
    );
  }
  if (!url.pathname.endsWith("/")) url.pathname += "/";
  return url;
}

export const getSecUrl = (): URL => readBaseUrl("TENKAY_SEC_URL", "https://www.sec.gov");
/** Defaults to `TENKAY_SEC_URL`, so that setting only that variable sends no request to the SEC. */
export const getSecDataUrl = (): URL =>
  readBaseUrl("TENKAY_SEC_DATA_URL", process.env.TENKAY_SEC_URL || "https://data.sec.gov");
export const getFrenchUrl = (): URL =>
  readBaseUrl("TENKAY_FRENCH_URL", "https://mba.tuck.dartmouth.edu/pages/faculty/ken.french/ftp");
export const getTiingoUrl = (): URL => readBaseUrl("TENKAY_TIINGO_URL", "https://api.tiingo.com");

/** Enforces the SEC's rate limit, in requests per second. It does not apply to mirrors. */
export function checkSecRate(rate: number, hostname: string): void {
  if (rate <= MAX_SEC_RATE || !/(^|\.)sec\.gov\.?$/.test(hostname)) return;
  throw new TenkayError(
    `The SEC blocks users who reach ten requests per second, and --rate is ${rate}. Pass a --rate of ${MAX_SEC_RATE} or less.`,
  );
}

export function createSecService(userAgent = ""): Service {
  if (!/^[ -~]+$/.test(userAgent) || !/\S+@\S+\.\S+/.test(userAgent) || !/\S\s+\S/.test(userAgent)) {
    throw new TenkayError(
      "The SEC requires your name or organisation and your e-mail address, in plain ASCII. " +
        'Add --user-agent "Your Name you@example.org", or set TENKAY_USER_AGENT.',
    );
  }
  return {
    name: "The SEC",
    userAgent,
    maxConsecutivePauses: 3,
    classifyResponse(status, prefix, hasSucceeded) {
      // The SEC's file store responds with 403 for a file that does not exist.
      if (/<Code>(AccessDenied|NoSuchKey)<\/Code>/.test(prefix) && status !== 200) return "missing";
      if (status === 200 && !/^\s*<(!doctype html|html)/i.test(prefix)) return undefined;
      if (/Undeclared Automated Tool/i.test(prefix)) {
        const abortReason = `The SEC does not accept the User-Agent "${userAgent}" from this network. Pass --user-agent with a real name and e-mail address.`;
        return hasSucceeded ? "blocked" : { abortReason };
      }
      return /Request Rate Threshold/i.test(prefix) ? "blocked" : undefined;
    },
  };
}

export const FRENCH_SERVICE: Service = {
  name: "French's library",
  userAgent: DEFAULT_USER_AGENT,
  maxConsecutivePauses: 1,
  classifyResponse: () => undefined,
};

export function createTiingoService(): Service {
  const token = process.env.TIINGO_API_KEY?.trim() ?? "";
  if (!/^[!-~]+$/.test(token)) {
    throw new TenkayError(
      "Set TIINGO_API_KEY to the API token of your account at tiingo.com. It must be printable ASCII without spaces.",
    );
  }
  return {
    name: "Tiingo",
    userAgent: DEFAULT_USER_AGENT,
    authorization: `Token ${token}`,
    // Seven pauses of the default 600 seconds last longer than the hourly quota's window.
    maxConsecutivePauses: 7,
    classifyResponse(status, prefix) {
      if (/run over your hourly/i.test(prefix)) return "blocked";
      if (/run over your/i.test(prefix)) {
        return {
          abortReason: "Your Tiingo plan's daily or monthly quota is exhausted. Resume when it resets.",
        };
      }
      if (status === 401 || status === 403)
        return { abortReason: "Tiingo rejected the token in TIINGO_API_KEY. Check it." };
      return /^\W*(detail\W+)?Error: Ticker .* not found/i.test(prefix) ? "missing" : undefined;
    },
  };
}
