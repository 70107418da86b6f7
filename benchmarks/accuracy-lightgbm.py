"""Tunes LightGBM on the training rows of `benchmarks/run accuracy`, and prints its Gini on the same holdouts.

It needs lightgbm, pandas and scikit-learn, and the shared folder beside the repository.
"""
from pathlib import Path

import lightgbm
import pandas
from sklearn.metrics import roc_auc_score

SHARED = Path(__file__).resolve().parents[2] / "shared" / "data"
TABLES = [
    ("taiwan", "default_payment_next_month", "1", ["ID"]),
    ("adult", "classification", ">50K", ["fnlwgt"]),
    ("bank", "conversion", "yes", ["duration"]),
    ("german", "default", "2", []),
]
FIXED = dict(objective="binary", metric="auc", learning_rate=0.05, feature_fraction=0.5, lambda_l2=5,
             seed=0, deterministic=True, force_col_wise=True, num_threads=1, verbose=-1)
CANDIDATES = [dict(FIXED, num_leaves=leaves, min_data_in_leaf=rows) for leaves in (4, 8, 24) for rows in (20, 100)]


def cross_validate(settings, features, bad):
    """The mean AUC over five folds after each round, up to the best round."""
    curves = lightgbm.cv(settings, lightgbm.Dataset(features, bad), num_boost_round=2000, nfold=5,
                         callbacks=[lightgbm.early_stopping(50, verbose=False)])
    return curves["valid auc-mean"]


for name, outcome, bad_value, ignored in TABLES:
    table = pandas.read_csv(SHARED / f"{name}.csv", dtype={outcome: str}, keep_default_na=False)
    bad = table[outcome].str.strip() == bad_value
    features = table.drop(columns=[outcome, *ignored])
    features = features.astype({column: "category" for column in features.select_dtypes(exclude="number")})
    held_out = (table.index + 1) % 4 == 0

    tried = [(cross_validate(settings, features[~held_out], bad[~held_out]), settings) for settings in CANDIDATES]
    curve, best = max(tried, key=lambda each: each[0][-1])
    model = lightgbm.train(best, lightgbm.Dataset(features[~held_out], bad[~held_out]), num_boost_round=len(curve))
    gini = 2 * roc_auc_score(bad[held_out], model.predict(features[held_out])) - 1
    print(f"{name}: holdout Gini {gini:.4f} on {held_out.sum()} rows, with {len(curve)} trees of {best['num_leaves']} leaves", flush=True)
