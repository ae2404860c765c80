"""usage: polars_tables.py read FILE | write xlsx|polars|pyarrow CSV OUTPUT

`read` prints the seconds that polars takes to read a simulated CRSP export, without imports.
`write` converts that export to a workbook, or to Parquet with a library's default settings.
"""
import json
import sys
import time

import polars as pl

# polars infers types from the first 100 rows, which have no delisting and may have tickers made of digits.
CSV_TYPES = {"TICKER": pl.String, "DLSTCD": pl.Int64, "DLRET": pl.String, "RET": pl.String}


def read_table(path):
    if path.endswith(".csv"):
        return pl.read_csv(path, schema_overrides=CSV_TYPES)
    return pl.read_excel(path, engine="openpyxl") if path.endswith(".xlsx") else pl.read_parquet(path)


def write_table(writer, csv_path, output_path):
    table = read_table(csv_path).with_columns(
        pl.col("date").str.to_date(), pl.col("RET", "DLRET").cast(pl.Float64, strict=False)
    )
    with open(output_path, "wb") as output:
        if writer == "xlsx":
            table.write_excel(output)
        elif writer == "pyarrow":
            table.write_parquet(output, use_pyarrow=True, compression="snappy")
        else:
            table.write_parquet(output)


if sys.argv[1] == "write":
    write_table(*sys.argv[2:])
else:
    start = time.perf_counter()
    table = read_table(sys.argv[2])
    print(json.dumps({"seconds": time.perf_counter() - start, "rows": table.height}))
