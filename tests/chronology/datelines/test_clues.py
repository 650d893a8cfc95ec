import pytest

from docdater.chronology.datelines import read_clue

CLUES = {
    "Wien 1/1, 19. 6. 03, 4-5N": (3, 2, [(6, 19)]),
    "Wien 9/3 72 23. 4. 96 8. V": (96, 2, [(4, 23)]),
    "Graz 2 15 V 97 3 20N": (97, 2, [(5, 15)]),
    "27 X 97": (97, 2, [(10, 27)]),
    "Wien 9/2, 27 X 97": (97, 2, [(10, 27)]),
    "Wien 9/3 72, 27 X 97": (97, 2, [(10, 27)]),
    "AU 5 X 1843": (1843, 4, [(8, 5)]),
    "AUG 5 X 1843": (1843, 4, [(8, 5)]),
    "Bureau de Poste 27 X 97": (97, 2, [(10, 27)]),
    "Wien 18, 20 VI, 1050V": (None, 0, [(6, 20)]),
    "Linz 17 8 02": (2, 2, [(8, 17)]),
    "NO 17 80": (80, 2, [(11, 17)]),
    "LONDON W 4 DE 9 75": (75, 2, [(12, 9)]),
    "YORK 9 JY 75": (75, 2, [(7, 9)]),
    "19/6 903": (903, 3, [(6, 19)]),
    "Juni 96": (96, 2, [(6, None)]),
    "Juni 03": (3, 2, [(6, None)]),
    "1903": (1903, 4, []),
    "96?": (96, 2, []),
    "1903-06-04": (1903, 4, [(6, 4)]),
    "1903-06-04T10:30:00": (1903, 4, [(6, 4)]),
    "1903-06": (1903, 4, [(6, None)]),
    "1?. 6. 03": (3, 2, [(6, None)]),
    "19. ?. 03": (3, 2, [(None, 19)]),
    "19. 6. 0?": (None, 0, [(6, 19)]),
    "19. 6. [03]": (None, 0, [(6, 19)]),
    "19. 6. 0[3]": (None, 0, [(6, 19)]),
    "Ansd. March 4": (None, 0, [(3, 4)]),
    "dated “88” and numbered “41”": (88, 2, []),
}


@pytest.mark.parametrize(("cell", "expected"), CLUES.items())
def test_clues(cell, expected):
    clue = read_clue(cell)
    assert (clue.year, clue.year_digits, list(clue.month_days)) == expected


@pytest.mark.parametrize(
    "cell", ["", "Wien 1/1", "Wien 9/3 72", "Wien 18", "4-5N", "11 45", "No 5", "numbered “41”"]
)
def test_a_district_an_hour_or_a_numbering_is_no_date(cell):
    assert read_clue(cell) is None
