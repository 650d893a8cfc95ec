import made_up
import pytest
from review_projects import decide, read, rows

from docdater.review.listing import Query, following, list_documents

ROWS = [
    ("a", "1901", "First aid in the Cold\nWar.", "J. D. Hooker"),
    ("b", "1900s", "He said the war was cold.", "Hookerson"),
    ("c", "", "The nation's café, NEAR the sea.", "Lyell; Hooker"),
    ("d", "1903", "The nation is said to be near.", ""),
]


@pytest.fixture
def small(empty):
    made_up.write_table(empty.sources / "t.csv", ROWS, ("id", "date", "text", "recipient"))
    read(empty)
    return empty


@pytest.mark.parametrize(
    ("query", "ids"),
    [
        ({"q": "aid"}, "a"),
        ({"q": "cold war"}, "ab"),
        ({"q": '"cold war"'}, "a"),
        ({"q": "“cold war”"}, "a"),
        ({"q": "Nation’s"}, "c"),
        ({"q": "CAFE"}, "c"),
        ({"q": 'NEAR( the* "'}, "cd"),
        ({"q": "- ?"}, "abcd"),
        ({"column": "recipient", "value": "hooker"}, "ac"),
        ({"show": "open"}, "bc"),
        ({"first": 1903, "last": 1903}, "d"),
        ({"sort": "catalogue", "down": True}, "dabc"),
    ],
)
def test_search_and_filters(small, query, ids):
    assert "".join(rows(small, **query)) == ids


def test_the_timeline_follows_decisions_and_all_filters_but_its_own(small):
    decide(small, "c", "1903", cert="low")
    with small.reading() as database:
        found = list_documents(database, Query(q="the", first=1903, last=1903, page=7))
    assert (found["total"], found["page"], found["byYear"]) == (2, 0, [(1901, 1), (1903, 2)])
    assert "café" in found["rows"][0]["excerpt"]
    assert list(rows(small, certainty="low")) == ["c"]


def test_a_columns_common_values_count_what_choosing_them_lists(small):
    with small.reading() as database:
        found = list_documents(database, Query(column="recipient", value="Lyell"))
        narrowed = list_documents(database, Query(column="recipient", q="cold"))
    assert dict(found["values"]) == {"Hooker": 2, "J. D. Hooker": 1, "Hookerson": 1, "Lyell": 1}
    assert dict(narrowed["values"]) == {"J. D. Hooker": 1, "Hookerson": 1}
    assert [row["opening"] for row in found["rows"]] == [ROWS[2][2]]


def test_the_queue_offers_its_head_unless_a_document_is_skipped(trained):
    queue = Query(show="open", sort="lesson")
    ids = list(rows(trained, show="open", sort="lesson"))
    with trained.reading() as database:
        assert following(database, queue, ids[3], skip=False) == {"id": ids[0], "total": 80}
        assert following(database, queue, ids[3], skip=True)["id"] == ids[4]
        assert following(database, queue, ids[-1], skip=True)["id"] is None
