"""The four tables made from Arthur Schnitzler's diary and letters."""

from pathlib import Path

import pandas as pd

from docdater.corpus.collection import ReadOptions
from docdater.corpus.sources import read_sets

_SETS = ("train", "cross_genre_dev", "same_genre", "cross_genre")


def read_schnitzler(root: Path) -> pd.DataFrame:
    paths = {name: root / f"{name.replace('_', '-')}.csv" for name in _SETS}
    return read_sets(paths, None, ReadOptions())
