#!/usr/bin/env python3
"""Text measures and filing-window returns of the sp500 sample, in pandas and scikit-learn: the oracle and speed peer of `tenkay measure`.

usage: measure.py OUTPUT.csv
"""
import gzip
import sys
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import CountVectorizer

DATA = Path(__file__).resolve().parents[3] / "shared" / "data"
DICTIONARY = "LoughranMcDonald_MasterDictionary_2018.csv"
LISTS = ["Negative", "Positive", "Uncertainty", "Litigious", "Constraining"]
MAX_DAYS_SINCE_PREVIOUS = 548
MIN_VOLATILITY_DAYS = 60


def add_text_measures(filings):
    vectorizer = CountVectorizer(token_pattern=r"[^\W\d_]{2,}", dtype=np.float64)
    counts = vectorizer.fit_transform(gzip.open(DATA / "sp500" / path, "rt", encoding="utf-8").read() for path in filings.path)
    filings["words"] = counts.sum(axis=1).A1
    filings["unique_words"] = counts.getnnz(axis=1)
    dictionary = pd.read_csv(zipfile.ZipFile(DATA / f"lexicons/{DICTIONARY}.zip").open(DICTIONARY), keep_default_na=False)
    for name in LISTS:
        is_listed = np.isin(vectorizer.get_feature_names_out(), dictionary.Word[dictionary[name] > 0].str.lower().tolist())
        filings[f"count_{name.lower()}"] = counts @ is_listed
        filings[f"share_{name.lower()}"] = filings[f"count_{name.lower()}"] / filings.words

    rows = filings.index[filings.groupby("cik").filed.diff().dt.days <= MAX_DAYS_SINCE_PREVIOUS]
    current, previous = counts[rows], counts[rows - 1]
    norms = np.sqrt(counts.multiply(counts).sum(axis=1).A1)
    products = current.multiply(previous).tocsr()
    filings.loc[rows, "cosine_previous"] = products.sum(axis=1).A1 / (norms[rows] * norms[rows - 1])
    filings.loc[rows, "jaccard_previous"] = products.getnnz(axis=1) / (current + previous).getnnz(axis=1)


def add_window_returns(filings):
    """Day 0 is the first trading day on or after the filing date."""
    returns = pd.read_csv(DATA / "sp500-daily/returns.csv.gz", parse_dates=["date"]).pivot(index="date", columns="cik", values="ret")
    factors = pd.read_csv(DATA / "french/F-F_Research_Data_Factors_daily.csv", skiprows=4, index_col=0).dropna()
    market = ((factors["Mkt-RF"] + factors.RF) / 100).set_axis(pd.to_datetime(factors.index, format="%Y%m%d"))[returns.index].values
    for index, cik, filed in filings.loc[filings.cik.isin(returns.columns), ["cik", "filed"]].itertuples():
        day, stock = returns.index.searchsorted(filed), returns[cik].values
        filings.loc[index, "bhar_0_3"] = np.prod(1 + stock[day : day + 4]) - np.prod(1 + market[day : day + 4])
        filings.loc[index, "car_0_3"] = np.sum(stock[day : day + 4] - market[day : day + 4])
        for name, window in (("before", stock[max(0, day - 252) : day - 5]), ("after", stock[day + 6 : day + 253])):
            is_open = name == "after" and day + 252 >= len(stock)
            if not is_open and np.isfinite(window).sum() >= MIN_VOLATILITY_DAYS:
                filings.loc[index, f"volatility_{name}"] = np.nanstd(window, ddof=1) * np.sqrt(252)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    table = pd.read_csv(DATA / "sp500/filings.csv", parse_dates=["filed"]).sort_values(["cik", "filed"], ignore_index=True)
    add_text_measures(table)
    add_window_returns(table)
    table.drop(columns="path").to_csv(sys.argv[1], index=False)
