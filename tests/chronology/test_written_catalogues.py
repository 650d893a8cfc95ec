"""Further languages, other reckonings, standards, and what stands beside a date."""

from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from docdater.chronology import lexicon
from docdater.chronology.days import Day
from docdater.chronology.written import parse_date
from docdater.errors import DateError

SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=300)
LANGUAGES = list(lexicon.languages().values())

DAYS = {
    "1821-08-01": [
        *("le 1er août 1821", "1 de agosto de 1821", "1 augustus 1821", "Kalendis Augusti 1821"),
        *("die 1 mensis Augusti anno domini 1821", "1 Aug MDCCCXXI", "1821-08-01+02:00"),
        *("Paris, le 1er août 1821", "Madrid, a 1 de agosto de 1821", "Down, Kent, 1 Aug 1821"),
        *("1821 agosto 1, Reggio Emilia", "Frankfurt a. M. 1. August 1821", "1.8.1821 (Graz)"),
        *("1 Aug 1812 [i.e. 1821]", "2 [recte 1] Aug 1821", "1 July [i.e. Aug] 1821"),
        *("[1 Aug 1812 i.e. 1821]", "1 Aug 1812 [i.e., 1821]", "1.º de agosto de 1821"),
        *("Aix-en-Provence, ce 1er août 1821", "1 Augusti Aº 1821"),
        *("4.1.1820 [vielmehr 1.8.1821]", "1 Aug 1821 [sic]", "1821-08-01T10:00:00-04"),
        *("1821-08-01. Madrid", "1821, agosto, 1. Valladolid", "den 1sten augustus 1821"),
        *("die I Augusti MDCCCXXI", "'s-Gravenhage, 1 augustus 1821", "1 Aug 1820 [1821]"),
        *("À Paris, ce 1er août 1821", "Washington DC, 1 Aug 1821", "1 Aug 1820 [for 1821]"),
        *("a 1 días del mes de agosto de 1821", "1 Aug 1821 (postmark)"),
        *("Wien den 1. August 1821", "Madrid a 1 de agosto de 1821", "1 Aug 1821 10:00:00 GMT"),
    ],
    "1821-08-01/1821-08-31": [
        *("182108", "1821-08--", "1821-08-~11", "1821-08-1X", "+1821-08-01T00:00:00Z/10"),
        *("[Mitte? August 1821]", "[1. oder 3.? 8. 1821]", "[5.?–7. 8. 1821]"),
    ],
    "1821-08-21/1821-08-23": ["1821-08-21/23", "21[-3] Aug 1821", "du 21 au 23 août 1821"],
    "1821-07-01/1821-09-30": ["1821-07/1821-09", "1821-07-01/09-30", "1 July & 30 Sept 1821"],
    "2004-06-01/2006-08-31": ["2004-06/2006-08"],
    "1950-04-01/1950-06-30": ["1950-34", "2e trimestre 1950", "2. Quartal 1950"],
    "1950-09-01/1950-12-21": ["1950-29", "automne 1950", "otoño de 1950", "najaar 1950"],
    "1887-04-10": ["Ostern 1887", "Easter Sunday 1887", "Pâques 1887"],
    "1887-04-11": ["Easter Monday 1887", "lunedì di Pasqua 1887"],
    "1887-05-29": ["Pfingsten 1887", "Whitsun 1887"],
    "1700-04-11": ["Easter 1700 O.S."],
    "1500-04-29": ["Pasqua 1500"],
    "1799-11-09": ["18 brumaire an VIII", "18 brumaire an 8 (9 novembre 1799)"],
    "1800-01-01/1800-09-22": ["an VIII (1800)"],
    "1600-02-23": ["a.d. VII Kal. Mart. 1600"],
    "1600-12-31": ["pridie Kalendas Ianuarias 1600"],
    "-0043-03-15": ["Idibus Martiis 44 BC"],
}
YEARS = {
    (1848, 1852): ["vers 1850", "v. 1850", "hacia 1850", "± 1850", "?1850-06-11", "1850-06~-11"],
    (1902, 1903): ["1902-12~"],
    (1900, 1905): ["1902-12%"],
    (1900, 1904): ["1902 ± 2", "1902 +/- 2", "1900 x 1904"],
    (1859, 1860): ["1859-0", "1859/0", "1849-1850 [i.e. 1859-1860]"],
    (1426, 1450): ["s. XV 2/4", "saec. xv2/4"],
    (1451, 1500): ["s. XV²", "saec. XV 2/2"],
    (1847, 1851): ["h. 1849", "circa annum 1849"],
    (1767, 1834): ["fin XVIIIe - début XIXe"],
    (-100, -1): ["Ier siècle av. J.-C.", "Ier s. av. J.-C."],
    (1850, 1860): [
        *("de 1850 à 1860", "entre 1850 y 1860", "tussen 1850 en 1860", "1850 t/m 1860"),
        *("1850 of 1860", "1850-1860 (bulk 1852-1853)", "1850-1860, predominant 1855"),
        *("1850-1860 (inclusive)", "1850-1860 and undated", "after 1850 [but before 1860]"),
        "1850^^1860",
    ],
    (1850, 1850): ["1850--", "1850|NULL", "M.DCCC.L", "s.l., 1850", "1805, i.e. 1850", "1850-1X"],
    (1850, None): [
        *("na 1850", "après 1850", "dès 1850", "después de 1850", "later than 1850"),
        *("1850-present", "1850-uuuu", "1850 bis heute", "1850-9999", "1850/9999-12-31"),
        *("1850+", "postérieur à 1850"),
    ],
    (None, 1850): ["avant 1850", "jusqu'en 1850", "antes de 1850", "vóór 1850", "avanti 1850"],
    (1850, 1859): ["années 1850", "década de 1850", "jaren 1850", "185X-12-25", "1850S3"],
    (2000, 2009): ["2000s"],
    (1000, 1999): ["1XXX-12"],
    (1701, 1800): ["XVIIIe siècle", "XVIIIe s.", "siglo XVIII", "s. xviii", "18de eeuw"],
    (1701, 1750): ["1ère moitié du 18e siècle", "primera mitad del s. XVIII"],
    (1601, 1800): ["XVIIe-XVIIIe siècles", "siglos XVII-XVIII", "s. xvii/xviii", "17e-18e eeuw"],
    (-200, -151): ["sec. II a.C., prima metà"],
    (-200, -101): ["IIe siècle av. J.-C.", "siglo II a. de C.", "-01XX"],
    (50, 50): ["50 na Chr.", "50 apr. J.-C."],
    (None, None): [
        *("NA", "s/f", "sans date", "z.j.", "9999-12-31", "0000/9999", "uuuu", "XXXX-12-XX"),
        *("6. 6. [o.J.]", "4 March, n.d.", "Wien, o.J.", "Unknown date", "not known"),
    ],
}


@pytest.mark.parametrize(("expected", "spellings"), DAYS.items())
def test_days(expected, spellings):
    read = {text: "/".join(map(str, dict.fromkeys(parse_date(text).days))) for text in spellings}
    assert read == dict.fromkeys(read, expected)


@pytest.mark.parametrize(("years", "spellings"), YEARS.items())
def test_years(years, spellings):
    read = {text: (parse_date(text).earliest, parse_date(text).latest) for text in spellings}
    assert read == dict.fromkeys(read, years)


def test_a_corrected_year_is_inferred_and_a_supplied_place_changes_nothing():
    supplied = ["1712 [i.e. 1713]", "[Wien, 1790]"]
    borne = ["4 [i.e. 5] Jan 1712", "[Wien], 1790", "1712 [sic]", "1790, undated"]
    assert [text for text in supplied + borne if parse_date(text).inferred] == supplied


def test_a_season_that_may_be_a_year_is_settled_as_a_month_is():
    assert parse_date("2001-21").latest == 2021
    assert parse_date("2001-21", tail="month").not_after == Day(2001, 6, 21)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Efter 1790", "the word 'efter' is unknown"),
        ("1790, torn", "the word 'torn' is unknown"),
        ("1790 (Later)", "the word 'later'"),
        ("1291 (Islamic)", "another era"),
        ("before 1880, after 1891", "ends before it starts"),
        ("Not before, 1790", "its parts make no date"),
        ("1300, AH", "another era"),
        ("A.C. 1588", "cannot be read"),
        ("22.06.", "gives no year"),
        ("1887-13-45", "no day and month"),
        ("Wien, 31. Februar 1790", "does not exist"),
        ("120311", "a day without its century"),
        ("Feb 2002/291", "would end in 2291"),
        ("an VIII (1799/1887)", "correct one of the years"),
        ("February 4 March 1850", "cannot be read"),
        ("Lund, efter 4 mars 1790", "is unknown"),
        ("Y170000002", "more than four figures"),
        ("an II (1800)", "correct one of the years"),
    ],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(DateError, match=cause):
        parse_date(text)


@pytest.mark.parametrize(
    ("text", "years", "inferred"),
    [
        ("1891 (Approximate)", "1889-1893", False),
        ("1891 (Geschätzt)", "1889-1893", False),
        ("1891 (Inferred)", "1891", True),
        ("Wien, 4. Mai 1891, erschlossen", "1891", True),
        ("mid to late 1890s", "1893-1899", False),
        ("early-mid 19th century", "1801-1867", False),
        ("before 1891, after 1880", "1880-1891", False),
        ("1900-1950, Majority of material found within 1920-1930", "1900-1950", False),
    ],
)
def test_a_cataloguers_remark_counts(text, years, inferred):
    found = parse_date(text)
    assert (str(found), found.inferred) == (years, inferred)


@SEEDED
@given(st.dates(date(1000, 1, 1), date(2099, 12, 31)), st.sampled_from(LANGUAGES), st.data())
def test_every_name_of_a_month_gives_that_month(day, language, data):
    name = data.draw(st.sampled_from(language["months"][day.month - 1].split()))
    place = data.draw(st.sampled_from(["", "Graz, ", "La Haye "]))
    expected = Day(day.year, day.month, day.day)
    assert parse_date(f"{place}{day.day} {name} {day.year}").days == (expected, expected)


SPELLINGS = [text for texts in (*DAYS.values(), *YEARS.values()) for text in texts]
PIECES = st.sampled_from(sorted({word for text in SPELLINGS for word in text.split()}))


@SEEDED
@given(st.lists(PIECES, max_size=5), st.sampled_from([" ", "", "/", ", "]))
def test_any_mixture_gives_real_days_or_our_error(pieces, joint):
    try:
        days = parse_date(joint.join(pieces)).days
    except DateError:
        days = ()
    for day in filter(None, days):
        assert Day.from_number(day.number("gregorian"), "gregorian") == day
