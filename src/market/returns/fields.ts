// The fields of a returns table, with the headings that each accepts.
import { ID_FIELDS } from "../identifiers/ids.ts";
import { createLabelField, createNumericField } from "../../io/table/header.ts";

export const DATE_FIELD = createLabelField(
  ...["date", "mthcaldt", "dlycaldt", "caldt", "names date", "datetime", "trade date", "month end", "eom"],
  ...["yyyymm", "year month", "month", "period", "datadate", "dateff", "timestamp"],
);

export const VALUE_FIELDS = {
  ret: createNumericField(
    ...["ret", "mthret", "dlyret", "return", "returns", "total return", "monthly return", "daily return"],
    ...["stock return", "holding period return", "ret pct", "return pct"],
  ),
  adjustedPrice: createNumericField(
    "adj close",
    "adjusted close",
    "closeadj",
    "adjusted price",
    "adj price",
    "adjusted",
  ),
  close: createNumericField("close"),
};

export const DELISTING_FIELDS = {
  delistingReturn: createNumericField("dlret", "delret", "delisting return"),
  delistingCode: createLabelField("dlstcd", "delactiontype", "delisting code"),
  delistingReason: createLabelField("delreasontype"),
};

/** The flag values of common stock with normal trading status in CRSP's CIZ layout. */
export const COMMON_STOCK_FLAGS = {
  sharetype: /^NS$/i,
  securitytype: /^EQTY$/i,
  securitysubtype: /^COM$/i,
  usincflg: /^Y$/i,
  issuertype: /^(ACOR|CORP)$/i,
  conditionaltype: /^[RN]W$/i,
  tradingstatusflg: /^A$/i,
};

export const SIC_FIELD = createLabelField("sic", "siccd", "sic code", "standard industrial classification code");

// CRSP's HEXCD and HSICCD are not aliases, because they hold current values, not historical ones.
export const RETURN_FIELDS = {
  ...ID_FIELDS,
  date: DATE_FIELD,
  ...VALUE_FIELDS,
  price: createNumericField(
    "price",
    "prc",
    "mthprc",
    "dlyprc",
    "closeunadj",
    "unadjusted close",
    "price or bid/ask average",
  ),
  mcap: createNumericField(
    ...["mcap", "market cap", "mktcap", "mthcap", "dlycap", "tcap", "market capitalization", "market capitalisation"],
    ...["market value", "market equity", "me", "mve", "cap"],
  ),
  shares: createNumericField("shrout", "shares outstanding", "shares"),
  exchange: createLabelField("exchange", "exchcd", "primaryexch", "exchange code", "primary exchange"),
  sic: SIC_FIELD,
  shareCode: createLabelField("shrcd", "share code"),
  ...DELISTING_FIELDS,
  delistingFlag: createLabelField("mthdelflg"),
  ...Object.fromEntries(Object.keys(COMMON_STOCK_FLAGS).map((flag) => [flag, createLabelField(flag)])),
};
