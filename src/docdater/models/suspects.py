"""Catalogue dates that the rest of the collection contradicts.

A label is either right, and then follows its held-out distribution, or wrong, and then lies
anywhere on the timeline.
"""

import numpy as np
from numpy.typing import NDArray

from docdater.chronology.distribution import normalised
from docdater.chronology.timeline import Labels, Timeline

# A date that is a few years off is more likely the model's mistake than the catalogue's.
LEEWAY = 0.02
# Calibration learns some of its doubt from the wrong dates themselves. This power takes that out.
SHARPNESS = 1.25
LEAST_SHARE = 0.01
# Checking a date costs less than keeping a wrong one.
WORTH_CHECKING = 0.25


def odds_of_error(
    distribution: NDArray[np.floating], labels: Labels, timeline: Timeline
) -> NDArray[np.floating]:
    """How much likelier each label is if it is wrong than if it is right."""
    from scipy.ndimage import gaussian_filter1d

    touched = timeline.partitions["year"].touched(labels)
    sharpened = normalised(distribution**SHARPNESS)
    widened = gaussian_filter1d(sharpened, max(LEEWAY * touched.shape[1], 0.5), axis=1)
    return touched.mean(axis=1) / np.maximum((widened * touched).sum(axis=1), 1e-100)


def rank_suspects(odds: NDArray[np.floating]) -> NDArray[np.int64]:
    """The labels with a fair chance of being wrong, the most contradicted first.

    The share of wrong ones is estimated from the collection.
    """
    share = 0.05
    for _ in range(50):
        wrong = share * odds / (share * odds + 1 - share)
        share = max(wrong.sum() / (len(wrong) + 10), LEAST_SHARE)
    ranked = np.argsort(-odds, kind="stable")
    return ranked[wrong[ranked] > WORTH_CHECKING]
