"""Reading an edition's registers as facts: when people lived, where they were, what happened."""

import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from lxml import etree

from docdater.chronology.interval import Interval
from docdater.chronology.lives import Life, read_life, read_year
from docdater.chronology.naming import date_name
from docdater.corpus.problems import Problems, counted, located, some_of
from docdater.corpus.reading import limits
from docdater.corpus.reading.columns import fold
from docdater.corpus.reading.files import File, folder_files, may_be_tei, open_zip, zip_files
from docdater.corpus.reading.formats import markup
from docdater.corpus.reading.formats.tei.attributes import wording, written
from docdater.corpus.reading.options import ReadOptions
from docdater.errors import InputError
from docdater.evidence.facts import Fact, named_rows, read_facts
from docdater.evidence.index import plain
from docdater.evidence.people import Person, bare_key

logger = logging.getLogger(__name__)

_XML_ID = "{http://www.w3.org/XML/1998/namespace}id"
_PLACE_NAMES = ("placeName", "settlement")
_COLUMNS = {
    "name": "name person persname sender",
    "surname": "surname lastname",
    "forename": "forename forenames firstname",
    "key": "key id ref xmlid uri",
    "born": "birth born birthdate dateofbirth",
    "died": "death died deathdate dateofdeath",
    "flourished": "floruit flourished",
    "date": "date dates life lifedates lifespan when",
    "from": "from start notbefore arrival",
    "to": "to end until notafter departure",
    "place": "place where residence location",
    "event": "event label",
    "source": "source",
}
_KINDS = {name: kind for kind, names in _COLUMNS.items() for name in names.split()}
_DATES = {"born", "died", "flourished", "date", "from", "to"}


class Entry(NamedTuple):
    """Of a register, with its dates as they are written."""

    place: str
    """Its file and row, for messages."""
    person: Person | None
    cells: dict[str, str]
    """By the keys of ``_COLUMNS``."""


def known_facts(facts: Path | None, registers: Sequence[Path], options: ReadOptions) -> list[Fact]:
    """Those of a table of ``facts``, and those of the ``registers``."""
    return (read_facts(facts, options.encoding) if facts else []) + read_registers(
        registers, options
    )


def read_registers(
    paths: Sequence[Path], options: ReadOptions, notify: Callable[[str], None] = logger.info
) -> list[Fact]:
    """Each is a TEI file, a folder or a zip of those, or a table."""
    facts, problems = list[Fact](), Problems(options.skip_invalid, logger.warning)
    with problems.reported():
        for path in dict.fromkeys(paths):
            found, undated = list[Fact](), []
            for entry in _entries(path, options):
                with problems.gathered(), located(entry.place):
                    fact = _fact(entry, options)
                    found += [fact] if fact else []
                    undated += [] if fact else [_subject(entry)]
            if not (found or problems.count):
                raise InputError(
                    f"{path}: it has no person or event with a date. Name another register."
                )
            if undated:
                entries = counted(len(undated), "entry", "entries")
                notify(f"{path}: no date for {entries}: {some_of(undated, 3)}.")
            facts += found
    return _with_stays_joined(facts)


def _fact(entry: Entry, options: ReadOptions) -> Fact | None:
    cells, parse = entry.cells, options.parse_date
    if (
        "place" in cells
        and "born" not in cells
        and "died" not in cells
        and (entry.person or "event" not in cells)
    ):
        field, life = "place", Life(_span(cells, parse))
    elif "event" in cells:
        field, life = "text", Life(Interval.of_days(_span(cells, parse).not_before, None))
    elif entry.person:
        field, life = "person", _life(cells, parse)
    else:
        raise InputError("it names no person, event or place; fill one in")
    if life.date.undated:
        return None
    value = {"place": cells.get("place"), "text": cells.get("event")}.get(field) or _subject(entry)
    date = "fl. " * life.is_floruit + date_name(life.date)
    person = None if field == "text" else entry.person
    return Fact(field, value, date, cells.get("source", ""), entry.place, person, life)


def _life(cells: dict[str, str], parse: Callable[[str], Interval]) -> Life:
    born, died = (
        read_year(cells.get(a) or cells.get(b, ""), parse)
        for a, b in (("born", "from"), ("died", "to"))
    )
    if not (born.undated and died.undated):
        return Life.between(born, died)
    if "date" in cells:
        return read_life(cells["date"], parse)
    return Life(read_life(cells.get("flourished", ""), parse).date, is_floruit=True)


def _span(cells: dict[str, str], parse: Callable[[str], Interval]) -> Interval:
    if "date" in cells:
        return parse(cells["date"])
    return Interval.of_days(
        parse(cells.get("from", "")).not_before, parse(cells.get("to", "")).not_after
    )


def _subject(entry: Entry) -> str:
    names = [*entry.person.names, *sorted(entry.person.keys)] if entry.person else []
    return [*names, entry.cells.get("event") or entry.cells.get("place", "")][0]


def _with_stays_joined(facts: Iterable[Fact]) -> list[Fact]:
    """A letter from a place dates from any one of its sender's stays there."""
    joined: dict[object, Fact] = {}
    for fact in facts:
        key = (fact.person, plain(fact.value)) if fact.field == "place" else fact
        if (earlier := joined.get(key)) and earlier.life and fact.life and fact.field == "place":
            date = Interval.either([*earlier.life.date.spans, *fact.life.date.spans])
            fact = replace(earlier, date=date_name(date), life=Life(date))
        joined[key] = fact
    return list(joined.values())


def _entries(path: Path, options: ReadOptions) -> Iterator[Entry]:
    with ExitStack() as stack:
        if path.is_dir():
            files = folder_files(path)
        elif path.suffix.lower() == ".zip":
            files = zip_files(path, stack.enter_context(open_zip(path)))
        elif may_be_tei(path.name):
            files = [File(path.name, path)]
        else:
            yield from _in_table(path, options)
            return
        for file in (file for file in files if may_be_tei(file.name)):
            with located(file.source):
                root = markup.parse(file.data(limits.UNPACKED))
            yield from _in_tei(root, file)


def _in_table(path: Path, options: ReadOptions) -> Iterator[Entry]:
    def is_header(kinds: set[str]) -> bool:
        return bool(kinds & _DATES and kinds & {"name", "surname", "event", "place"})

    wanted = "a name, an event or a place, and a date such as birth, death, from or to"
    for place, row in named_rows(path, options.encoding, _KINDS, is_header, wanted):
        cells = {kind: cell for kind, cell in row.items() if cell}
        name = cells.get("name") or ", ".join(filter(None, map(cells.get, ("surname", "forename"))))
        keys = frozenset(map(bare_key, cells.get("key", "").split()))
        yield Entry(place, Person((name,), keys) if name else None, cells)


def _in_tei(root: etree._Element, file: File) -> Iterator[Entry]:
    people = list(root.iter("person", "org"))
    places = {one.get(_XML_ID): _first(one, *_PLACE_NAMES) for one in root.iter("place")}
    known = {one: _person(one, [file.name] * (len(people) == 1)) for one in people}
    by_key = {key: person for person in known.values() for key in person.keys}
    for element, person in known.items():
        cells = {
            kind: _date(element.find(tag))
            for kind, tag in (("born", "birth"), ("died", "death"), ("flourished", "floruit"))
        }
        notes = (
            note
            for note in element.iterchildren("note")
            if _KINDS.get(fold(note.get("type", ""))) == "date"
        )
        cells["date"] = next(("".join(note.itertext()).strip() for note in notes), "")
        yield _entry(file, element, person, cells)
    for element in root.iter("event", "residence"):
        holder = next((known[one] for one in element.iterancestors() if one in known), None)
        named = element.xpath("(. | desc | p | label)/persName") if holder is None else []
        present = [holder] if holder else [_named(one, by_key) for one in named]
        place = _first(element, *_PLACE_NAMES) or places.get(bare_key(element.get("where", "")), "")
        if element.tag == "residence":
            place = place or (element.text or "").strip()
        label = "" if holder else _first(element, "eventName", "label", "head")
        if place or label:
            cells = {"date": _date(element), "place": place, "event": label}
            stays = [_entry(file, element, one, cells) for one in present if place]
            yield from stays or [_entry(file, element, None, cells)]


def _entry(
    file: File, element: etree._Element, person: Person | None, cells: dict[str, str]
) -> Entry:
    return Entry(
        f"{file.source}, line {element.sourceline}",
        person,
        {kind: cell for kind, cell in cells.items() if cell},
    )


def _person(element: etree._Element, further: list[str]) -> Person:
    names = list(element.iterchildren("persName", "orgName", "name"))
    pointers = [
        one.get(name, "") for one in (element, *names) for name in (_XML_ID, "key", "ref", "sameAs")
    ]
    pointers += [one.text or "" for one in element.iterchildren("idno")]
    keys = (bare_key(pointer) for pointer in " ".join(pointers).split() + further)
    return Person(tuple(filter(None, map(_name, names))), frozenset(filter(None, keys)))


def _named(name: etree._Element, by_key: dict[str, Person]) -> Person:
    keys = [bare_key(one) for one in f"{name.get('ref', '')} {name.get('key', '')}".split()]
    return next(filter(None, map(by_key.get, keys)), None) or Person(
        (_name(name),), frozenset(keys)
    )


def _name(name: etree._Element) -> str:
    """Forenames first. Of two spellings in a ``choice``, the first."""
    parts = [
        " ".join(
            wording(one)
            for one in name.xpath(
                f".//{tag}[not(ancestor-or-self::*[parent::choice and preceding-sibling::*])]"
            )
        )
        for tag in ("forename", "nameLink", "surname")
    ]
    return " ".join(filter(None, parts)) if parts[-1] else wording(name)


def _first(element: etree._Element, *tags: str) -> str:
    return next((wording(one) for one in element.iter(*tags)), "")


def _date(element: etree._Element | None) -> str:
    """From its attributes, its ``date``, or else its text, unless that is a place's."""
    if element is None:
        return ""
    has_own = any(
        name.startswith(("when", "from", "to", "notBefore", "notAfter")) for name in element.attrib
    )
    if (date := element if has_own else next(element.iter("date"), None)) is not None:
        return written(date)
    return "" if len(element) or element.tag == "residence" else wording(element)
