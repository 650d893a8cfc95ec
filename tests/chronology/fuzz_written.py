"""Coverage-guided fuzzing of written dates. It needs atheris, and pytest does not collect it.

python tests/chronology/fuzz_written.py FOLDER -max_total_time=600 -max_len=80 -timeout=5
"""

import re
import sys
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["docdater"]):
    from docdater.chronology.days import Day
    from docdater.chronology.written import parse_date
    from docdater.errors import DateError


def check(data):
    """The first byte picks the conventions. Any text gives real days in order, or our error."""
    flags, written = data[0] if data else 0, data[1:].decode(errors="ignore")
    calendar = "julian" if flags & 1 else "gregorian"
    tail = (None, "month", "year", None)[flags >> 2 & 3]
    try:
        date = parse_date(written, calendar=calendar, short_years=bool(flags & 2), tail=tail)
    except DateError:
        return
    days = [day for day in date.days if day]
    assert days == sorted(days), written
    for day in days:
        assert -10_100 < day.year < 2200, written
        assert Day.from_number(day.number(calendar), calendar) == day, written


def seed(folder):
    """Start from the dates in the tests, and let mutations insert the words of every language."""
    here = Path(__file__).parent
    tests = "".join(path.read_text() for path in here.glob("test_written*.py"))
    folder.mkdir(parents=True, exist_ok=True)
    for number, written in enumerate(set(re.findall(r'"([^"\n]{1,60})"', tests))):
        (folder / f"seed-{number}").write_bytes(b"\0" + written.encode())
    languages = "".join(path.read_text() for path in here.parents[1].glob("src/**/languages/*"))
    dictionary = folder.with_suffix(".dict")
    dictionary.write_text("".join(f'" {word} "\n' for word in set(re.findall("[a-z]+", languages))))
    return dictionary


if __name__ == "__main__":
    atheris.Setup([*sys.argv, f"-dict={seed(Path(sys.argv[1]))}"], check)
    atheris.Fuzz()
