import numpy as np
import pytest

from docdater.chronology.distribution import median_year, year_range
from docdater.chronology.extent import long_gaps, notable_gaps, span_of, strays
from docdater.chronology.timeline import Timeline
from docdater.errors import SettingsError

DE_GASPERI = Timeline(1901, 1954, (1901, 1919, 1927, 1943, 1948))


def test_partitions_have_the_names_of_the_task():
    period, spans, years = DE_GASPERI.partitions.values()
    assert period.names[-1] == "Class5"
    assert (spans.names[0], spans.names[-1], len(years)) == ("1901-1905", "1951-1955", 54)


def test_spans_can_start_before_the_timeline():
    spans = Timeline(1879, 1931, spans_from=1876).partitions["five_years"]
    assert (spans.names[0], spans.bounds[0].tolist()) == ("1876-1880", [1879, 1880])


def test_a_label_that_touches_two_classes_has_none():
    labels = np.array([[1943, 1947], [1944, 1944]])
    assert DE_GASPERI.partitions["period"].classes(labels).tolist() == [3, 3]
    assert DE_GASPERI.partitions["five_years"].classes(labels).tolist() == [-1, 8]


def test_open_and_wide_labels_are_clipped():
    assert DE_GASPERI.clip([[np.nan, 1918], [1900, 1999]]).tolist() == [[1901, 1918], [1901, 1954]]


@pytest.mark.parametrize("periods", [(1905, 1919), (1901, 1960), (1901, 1930, 1920)])
def test_periods_must_fit(periods):
    with pytest.raises(SettingsError, match="do not fit the timeline 1901-1954"):
        Timeline(1901, 1954, periods)


@pytest.mark.parametrize("level", [0.1, 0.5, 0.9, 0.999])
def test_a_range_is_the_shortest_run_with_the_median_and_the_level(level):
    masses = np.random.default_rng(0).dirichlet(np.full(54, 0.2), 20)
    ranges, medians = year_range(masses, DE_GASPERI, level), median_year(masses, DE_GASPERI)
    for mass, (low, high), median in zip(masses, ranges - 1901, medians - 1901, strict=True):
        runs = [(a, b) for a in range(median + 1) for b in range(median, 54)]
        enough = [(a, b) for a, b in runs if mass[a : b + 1].sum() >= level - 1e-6]
        assert (low, high) in enough
        assert high - low == min(b - a for a, b in enough)


def test_the_span_comes_from_fine_dates_unless_they_miss_much():
    fine = [[1910, 1910], [1918, 1922]] * 10
    assert span_of(np.array([*fine, [1901, 2000], [np.nan, 1950]])) == (1910, 1922)
    assert span_of(np.array(fine + [[1930, 1949]] * 10, dtype=float)) == (1910, 1949)


def test_a_coarse_label_does_not_hide_a_gap():
    labels = np.array([[1901, 1901], [1905, 1905], [1930, 1930], [1901, 1930]], dtype=float)
    assert long_gaps(labels, 1901, 1930) == [(1906, 1929)]


def test_a_timeline_skips_the_year_that_never_was():
    timeline = Timeline(-8, 7, (-8, -1, 3))
    period, spans, years = timeline.partitions.values()

    assert (len(timeline.years), str(timeline)) == (15, "8 BCE-7 CE")
    assert spans.names == ("-8--4", "-3-2", "3-7")
    assert years.names[7:9] == ("-1", "1")
    assert period.pool(np.ones(15)).tolist() == [7, 3, 5]
    assert year_range(np.eye(15)[[7]] / 2 + np.eye(15)[[8]] / 2, timeline, 0.9).tolist() == [
        [-1, 1]
    ]


def test_a_timeline_has_at_most_5000_years_and_no_year_0():
    assert len(Timeline(-3000, 2000).years) == 5000
    with pytest.raises(SettingsError, match="2 to 5000 years"):
        Timeline(-3001, 2000)
    with pytest.raises(SettingsError, match="no year 0"):
        Timeline(0, 100)


def exact(years):
    return np.column_stack([years, years]).astype(float)


def test_a_gap_is_notable_unless_chance_or_round_dates_explain_it():
    dense = exact([*range(1900, 1908), *range(1916, 1930)] * 10)
    assert notable_gaps(dense, 1900, 1929) == [(1908, 1915)]
    assert notable_gaps(exact(list(range(25, 500, 25)) * 20), 25, 475) == []
    assert notable_gaps(exact(np.random.default_rng(0).integers(1500, 1900, 40)), 1500, 1899) == []


@pytest.mark.parametrize(("slip", "stray"), [(1091, True), (-1901, True), (1960, False)])
def test_a_date_far_from_all_others_is_a_stray(slip, stray):
    assert strays(exact([*range(1901, 1931), slip])).tolist() == [False] * 30 + [stray]
