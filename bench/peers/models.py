#!/usr/bin/env python3
"""Time tenkay's peers on a fold that matrices.py wrote, and print the fastest as JSON.

usage: models.py WORK FOLDER [ARGUMENT...]

tenkay's own answer is in FOLDER/answer. A linear peer counts at the loosest tolerance at which its
objective is within 0.01% of tenkay's; kernel peers run at their default tolerance.
"""
import json
import sys
import time
import warnings
from pathlib import Path

import numpy as np
from matrices import load
from reference import dot_products
from scipy.sparse import issparse
from scipy.stats import spearmanr
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.svm import SVC, SVR, LinearSVC, LinearSVR

SLACK = 1e-4
TOLERANCES = [10.0**-power for power in range(9)]
# LIBLINEAR penalises its intercept, less so the more it is scaled.
SCALINGS = [1, 10]
PATIENCE_SECONDS = 10


def timed(work):
    """The shortest of a few runs, or of one if it is slow, and the result."""
    times = []
    while len(times) < 3 and sum(times) < 1:
        start = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - start)
    return min(times), result


def gram_of(a, b):
    if not issparse(a):
        return a @ b.T
    head = np.zeros(b.shape[1], bool)
    head[np.argsort(-b.getnnz(axis=0))[:2048]] = True
    return dot_products(a, b, head)


def fastest(peers, objective, answer):
    """`peers` maps a name to a function from a tolerance to weights followed by an intercept."""
    ours, best = objective(answer), None
    for name, fit in peers.items():
        for tolerance in TOLERANCES:
            seconds, plane = timed(lambda: fit(tolerance))
            ratio = ours / objective(plane)
            reached = ratio * (1 + SLACK) >= 1
            if best and seconds > best["peerSeconds"]:
                break
            if reached or seconds > PATIENCE_SECONDS:
                note = f"objective {ratio:.5f} of the peer's" + ("" if reached else ", which was stopped short")
                best = {"peer": name, "peerSeconds": seconds, "note": note}
                break
    return best


def plane_of(fit):
    return np.append(np.ravel(fit.coef_), fit.intercept_)


def penalised(x, c, loss):
    return lambda plane: plane[:-1] @ plane[:-1] / 2 + c * loss(x @ plane[:-1] + plane[-1]).sum()


def through_libsvm(x, y, model):
    fit = model.fit(gram_of(x, x), y)
    return np.append(x[fit.support_].T @ fit.dual_coef_[0], fit.intercept_)


def logistic(x, z, y, groups, answer, c):
    def peer(**options):
        return lambda tol: plane_of(LogisticRegression(C=c, tol=tol, max_iter=1000, random_state=0, **options).fit(x, y))

    solvers = ["newton-cholesky"] * (x.shape[1] <= 1000) + ["newton-cg", "lbfgs"]
    peers = {f"scikit-learn {solver}": peer(solver=solver) for solver in solvers}
    peers["LIBLINEAR primal"] = peer(solver="liblinear", intercept_scaling=100)
    peers |= {f"LIBLINEAR dual, bias {s}": peer(solver="liblinear", dual=True, intercept_scaling=s) for s in SCALINGS}
    return fastest(peers, penalised(x, c, lambda s: np.logaddexp(0, (1 - 2 * y) * s)), answer)


def linear_svm(x, z, y, groups, answer, c):
    def peer(s):
        options = {"loss": "hinge", "intercept_scaling": s, "max_iter": 10_000, "random_state": 0}
        return lambda tol: plane_of(LinearSVC(C=c, tol=tol, **options).fit(x, y))

    peers = {f"LIBLINEAR, bias {s}": peer(s) for s in SCALINGS}
    return fastest(peers, penalised(x, c, lambda s: np.maximum(0, 1 - (2 * y - 1) * s)), answer)


def svr(x, z, y, groups, answer, c, epsilon):
    def peer(s):
        options = {"epsilon": epsilon, "intercept_scaling": s, "max_iter": 10_000, "random_state": 0}
        return lambda tol: plane_of(LinearSVR(C=c, tol=tol, **options).fit(x, y))

    peers = {f"LIBLINEAR, bias {s}": peer(s) for s in SCALINGS}
    if len(y) <= 5000:
        peers["LIBSVM, precomputed"] = lambda tol: through_libsvm(x, y, SVR(kernel="precomputed", C=c, epsilon=epsilon, tol=tol))
    return fastest(peers, penalised(x, c, lambda s: np.maximum(0, np.abs(y - s) - epsilon)), answer)


def ridge(x, z, y, groups, answer, train_count):
    """Selects alpha on the rows after `train_count` and refits, with each sparse solver at its default tolerance."""
    n, alphas = int(train_count), x.multiply(x).sum() / len(y) * 10.0 ** np.arange(-2, 3)
    train, validate = x[:n], x[n:]
    for group in np.unique(groups):
        y[groups == group] -= y[groups == group].mean()

    def tune_and_fit(solver):
        skills = [spearmanr(Ridge(alpha, solver=solver).fit(train, y[:n]).predict(validate), y[n:])[0] for alpha in alphas]
        return Ridge(alphas[np.argmax(skills)], solver=solver).fit(x, y).coef_

    results = {solver: timed(lambda: tune_and_fit(solver)) for solver in ["sparse_cg", "lsqr"]}
    solver = min(results, key=lambda name: results[name][0])
    seconds, weights = results[solver]
    return {"peer": f"scikit-learn {solver}", "peerSeconds": seconds, "note": agreement(z @ weights, z @ answer)}


def rank_svm(x, z, y, groups, answer, c):
    better, worse = np.nonzero((y[:, None] > y) & (groups[:, None] == groups))
    sign = np.resize([1, -1], len(better))

    def on_pairs(tol):
        """In the rows' own span, as reference.py does, where pairs are far shorter than the vocabulary."""
        gram = gram_of(x, x)
        values, basis = np.linalg.eigh(gram)
        kept = values > 1e-9 * values[-1]
        basis = basis[:, kept] / np.sqrt(values[kept])
        points = gram @ basis
        model = LinearSVC(loss="hinge", fit_intercept=False, C=c, tol=tol, max_iter=100_000, random_state=0)
        return np.append(x.T @ (basis @ model.fit((points[better] - points[worse]) * sign[:, None], sign).coef_[0]), 0)

    objective = penalised(x, c, lambda s: np.maximum(0, 1 - s[better] + s[worse]))
    return fastest({"LIBLINEAR on pairs": on_pairs}, objective, answer)


def agreement(scores, answer):
    return f"rank correlation {spearmanr(scores, answer)[0]:.4f}"


def rbf_svm(x, z, y, groups, answer, c, gamma, model=SVC, name="scikit-learn"):
    seconds, scores = timed(lambda: model(C=c, gamma=gamma, cache_size=1500).fit(x, y).decision_function(z))
    return {"peer": name, "peerSeconds": seconds, "note": agreement(scores, answer)}


def rbf_svm_intelex(*arguments):
    from sklearnex.svm import SVC as IntelSVC

    return rbf_svm(*arguments, IntelSVC, "scikit-learn-intelex")


def gram(x, z, y, groups, answer):
    """The answer is the Gram matrix times a vector that sums to zero, less its mean."""
    seconds, products = timed(lambda: gram_of(*[x.astype("f4")] * 2))
    expected = products @ (y - y.mean())
    error = np.abs(expected - expected.mean() - answer).max() / np.abs(answer).max()
    return {"peer": "BLAS head, SciPy tail", "peerSeconds": seconds, "note": f"differs by {error:.0e}"}


def grid(x, z, y, groups, answer, trained):
    """The thesis's grid. The answer is the held-out rows' scores at C = 1 and gamma = 1."""
    n, products = int(trained), gram_of(x, x)
    distances = products.diagonal()[:, None] + products.diagonal()[:n] - 2 * products[:, :n]

    def search():
        for gamma in 10.0 ** np.arange(-6, 1):
            kernel = np.exp(-gamma * distances)
            for c in 10.0 ** np.arange(-3, 1):
                scores = SVC(kernel="precomputed", C=c).fit(kernel[:n], y[:n]).decision_function(kernel[n:])
        return scores

    seconds, scores = timed(search)
    return {"peer": "LIBSVM, precomputed", "peerSeconds": seconds, "note": agreement(scores, answer)}


WORKS = {work.__name__: work for work in (logistic, linear_svm, svr, ridge, rank_svm, rbf_svm, rbf_svm_intelex, gram, grid)}

if __name__ == "__main__":
    warnings.simplefilter("ignore")
    work, folder, *numbers = sys.argv[1:]
    answer = np.fromfile(Path(folder) / "answer")
    print(json.dumps(WORKS[work.replace("-", "_")](*load(folder), answer, *map(float, numbers))))
