#!/usr/bin/env python3
"""Time scikit-learn's tf-idf transform with bigrams, after fitting it on the first TRAINING_COUNT documents.

usage: transform.py MIN_DF FILE_OF_PATHS TRAINING_COUNT SHORT_TEXT
"""
import gzip
import json
import sys
import timeit
from pathlib import Path

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression

CALL_COUNT = 200


def time_call(function):
    return min(timeit.repeat(function, number=CALL_COUNT, repeat=3)) / CALL_COUNT


min_df, paths, training_count, short_text = sys.argv[1:]
documents = [gzip.decompress(Path(path).read_bytes()) for path in Path(paths).read_text().splitlines()]
vectorizer = TfidfVectorizer(token_pattern=r"[^\W\d_]{2,}", ngram_range=(1, 2), min_df=int(min_df))
x = vectorizer.fit_transform(documents[: int(training_count)])
model = LogisticRegression().fit(x, [row % 2 for row in range(x.shape[0])])
row = vectorizer.transform([short_text])
print(json.dumps({
    "textSeconds": time_call(lambda: vectorizer.transform([short_text])),
    "rowSeconds": time_call(lambda: model.decision_function(row)),
    "corpusSeconds": timeit.timeit(lambda: vectorizer.transform(documents), number=1),
    "entries": row.nnz,
}))
