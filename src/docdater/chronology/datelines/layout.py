"""Where a document's own date stands: in its heading, or else at its close.

The patterns here match the shapes before and after a date (see ``tokens``).
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from docdater.chronology.datelines.grammar import Found, dates_in
from docdater.chronology.datelines.partial_date import PartialDate, is_full, joined, parts
from docdater.chronology.datelines.tokens import (
    Line,
    opening_shape,
    read_line,
    rough_shape,
    without_supplied,
)
from docdater.chronology.datelines.words import Kind, entries

_HEAD, _HEAD_LINES, _PROSE_LINES = 1000, 20, 3
_TAIL = 200
# An address or a postscript may follow the close.
_FAR_TAIL = 1000
# A longer line is running text, and only a dateline at its very start is looked for.
_LINE, _OPENING = 130, 200
# At the close, a longer line holds a date only if it holds a numeral.
_SHORT_LINE = 40

_WRITTEN_LINE = re.compile(r"\S[^\n\r]*")
_NUMERAL = re.compile(r"[0-9MKCIN](?:(?<=[0-9])[0-9]{0,3}|[DC][CLXVI.]|\. ?D|(?:al|d|on)[.eiua])")
# These spare the full reading of a line whose rough shape holds no date.
_MAY_BE_DATE = re.compile(r"[MYRqKFGWoA]|[abc]\W[abcyr]|V\W[abclt]|^[abcyhVC]\$")
_MAY_CLOSE = re.compile(
    r"[YRqK]|[abcoO]\W(?:[lf]\W){0,3}M|M\W(?:l\W)?[abco]|[abc]\W[abcr]|[WFG].{1,7}$"
)
_ARTICLES = re.compile(r"(?:[lt]\W){1,4}$")
_SENTENCE = re.compile(r"z.*z|[zw]\W[zw]\W[zw]\W[zw]")
_LEADS_ON = re.compile(r"(?:[zg][ .]|[fw] |(?<![Xu]\W)j )$")
# The next line continues a sentence, as after "your letter of".
_RUNS_ON = re.compile(r"z.*(?:[fl]|(?<![abcyn] )z|w w)\$|[wHX] z\$|e\$")
_FROM_A_PLACE = re.compile(r"(?:^|[.!])P\W(?:z\W)?(?:[^ze]\W){0,8}$")
# Alone before a day, "pr." is "praesentatum".
_RECEIVED = re.compile(r"(?:^|[.!,]|^(?:[^zw]\W)+)[ep]\W(?:[^zwe]\W){0,3}$")
_DATED_LINE = re.compile(r"^(?=.{0,58}\d\d).{8,60}$", re.M)
_ENDS_LINE = re.compile(r"(?:\W[tl])*\$")
_STOPS = re.compile(r"(?:\W[tl])*(?:[-.!$]|\WH)")
_ADDRESS_FOLLOWS = re.compile(r"[ ,](?:[^zwH]\W){1,8}(?<=\$)")
_NAME = re.compile(r"O\WM|M\WO")
_PLACE = re.compile(r"(?:[^wz]\W){0,5}[Xu],")
_SIGNED = re.compile(r"(?:^|[-.!]|B\W)(?:[^zw]\W){0,12}$")
_SIGNATURE = re.compile(r"(?:\W[^zw]|\W[zw](?=\W(?:.\W)?B)){0,16}\$")


class Row(NamedTuple):
    """A line of the heading or the close."""

    shape: str
    dates: list[Found]
    own: list[PartialDate]
    """Those of its dates that stand as a dateline does."""
    is_prose: bool
    runs_on: bool = False
    """Whether the next line continues its sentence."""


def _is_doubtful(found: Found) -> bool:
    """Whether it could as well be a fraction, a name, a count or a street number."""
    given = parts(found.date)
    spelt = not set("MK").isdisjoint(found.shape) and given >= {"month", "day"}
    # Sexto Iulio is a man, and "the first of May" a day.
    spelt = spelt and not _NAME.fullmatch(found.shape)
    return not (spelt or is_full(found.date) or given >= {"weekday", "day"})


def _stands_alone(found: Found, lead: str) -> bool:
    """Whether a doubtful date that ends its line is set off from what precedes it."""
    given = parts(found.date)
    if not lead or "weekday" in given:
        return True
    if found.shape[0] == Kind.ORDINAL and "month" not in given:
        return lead[-1] != " " and lead[-2] != Kind.STREET
    if given in ({"day", "year"}, {"month"}) or found.shape == "F" or _NAME.fullmatch(found.shape):
        return lead[-1] == ","
    if lead[-2] == Kind.STREET:
        return False
    return "year" in given or lead[-1] != " " or "r" in found.shape


def _opens_text(found: Found, lead: str) -> bool:
    """Whether a date is a dateline although more follows on its line."""
    given, after = parts(found.date), found.after
    stops = bool(_STOPS.match(after))
    if not _is_doubtful(found):
        if not found.before:
            return is_full(found.date) or not after.startswith(" z")
        if is_full(found.date) and lead and "w" not in lead and after[1] != "w":
            return True
        # The point of an abbreviation ends no sentence: "Den 7ten Nov. gab ich".
        goes_on = after[1] in "zw" or (found.before != lead and not stops and "w" in after[:4])
        goes_on = goes_on or (found.before != lead and lead.endswith("!"))
        if goes_on and not is_full(found.date) and after[0] in " .":
            return False
        set_off = not lead or lead[-1] != " " or "year" in given or "H" in after[:6]
        return set_off and (stops or after[1] not in "zwfj")
    if given == {"month"} or given == {"day"}:
        return after[1] == Kind.GREETING and (not lead or found.shape == "o")
    if "year" in given:
        placed = bool(_PLACE.fullmatch(lead)) and "day" not in given
        greets = after[1] == Kind.GREETING and "month" in given
        return greets or (stops and not lead) or (placed and (stops or after[:2] == " X"))
    named = "weekday" in given or found.shape[0] in "FG"
    if re.match(r"(?:\Wt)*\WH", after):
        return named or not lead or lead[-1] == ","
    if not lead:
        return stops or (named and bool(_ADDRESS_FOLLOWS.fullmatch(after)) and after[0] == ",")
    return named and stops and len(lead) <= 6 and lead[-1] == ","


def _is_receipt(found: Found) -> bool:
    return bool(_RECEIVED.search(found.before))


def _is_part_of_a_name(found: Found) -> bool:
    """As in ``Herrn Gustav Freitag`` or ``John Smith (1820-1890)``."""
    is_surname = found.shape == "W" and re.search(r"g\W(?:X[ .]){0,3}$", found.before)
    return bool(is_surname) or found.shape == "Y-Y"


def _follows_its_place(found: Found) -> bool:
    """As in "From my house at Norwich, this 14th of October 1603", whose words are a sentence's."""
    lead = _ARTICLES.sub("", found.before)
    is_placed = "X" in lead and _FROM_A_PLACE.search(lead) and not _LEADS_ON.search(lead)
    return bool(is_placed and is_full(found.date) and _STOPS.match(found.after))


def _is_whole_line(found: Found) -> bool:
    """A place and a full date, which continue no sentence from the line above."""
    is_placed = re.fullmatch(r"(?:X\W){0,3}X(?:,(?:l\W)?| l\W)", found.before)
    return bool(is_placed) and is_full(found.date) and found.after == "$"


def _is_whole_sentence(found: Found) -> bool:
    """As in "... mitwirken. Wien, am 20. Juli 1875. Das Präsidium", where line breaks are lost."""
    is_placed = re.search(r"[wz]\.(?:X )?X[, ]l\W$", found.before)
    return bool(is_placed) and is_full(found.date) and found.after[0] in ".$"


def _heads(found: Found, caseless: bool) -> bool:
    if (not found.before and found.after == "$") or _follows_its_place(found):
        return True
    if "e" in found.before or _is_receipt(found) or _is_part_of_a_name(found):
        return False
    lead = _ARTICLES.sub("", found.before).replace("P", "z")
    if caseless:
        lead = lead.replace("w", "X")
    ends_line = bool(_ENDS_LINE.fullmatch(found.after))
    if ends_line and lead == "w " and is_full(found.date):
        return True
    if _LEADS_ON.search(lead) or _SENTENCE.search(lead):
        return False
    if "z" in lead or "H" in lead or lead.count("w") > 2:
        set_off = lead[-2] not in "abc" and (lead[-1] != " " or "z" not in lead)
        return ends_line and set_off and not _is_doubtful(found)
    if ends_line:
        return not _is_doubtful(found) or _stands_alone(found, lead)
    return _opens_text(found, lead)


def _closes(found: Found, starts_line: bool) -> bool:
    if _follows_its_place(found) or _is_whole_sentence(found):
        return True
    if _is_receipt(found) or _is_part_of_a_name(found):
        return False
    lead = re.sub("[Pe]", "z", _ARTICLES.sub("", found.before))
    if not lead:
        alone = bool(_ENDS_LINE.fullmatch(found.after)) and parts(found.date) - {"day", "month"}
        signed = not _is_doubtful(found) and _SIGNATURE.fullmatch(found.after)
        return starts_line and bool(alone or signed)
    if lead.endswith(("a.", "b.", "c.")) and "M" not in found.shape:
        return False
    if _LEADS_ON.search(lead) or not _SIGNED.search(lead if starts_line else "w " + lead):
        return False
    if _is_doubtful(found):
        placed = re.search(r"(?:^|[.!]|B\W)(?:X[ .]){0,3}X,$", lead)
        return bool(placed) and found.date.year_digits == 4 and found.after == "$"
    set_off = found.date.year is not None or lead[-1] == "," or "B" in lead
    # Its year may follow on the next line.
    set_off = set_off or (starts_line and bool(re.fullmatch(r"(?:X\W){1,3}", lead)))
    return set_off and bool(_SIGNATURE.fullmatch(found.after))


def _lone_number(text: str, line: Line, earlier: list[Row]) -> list[PartialDate]:
    """A line that holds only a day, a short year or a short weekday."""
    token = line.tokens[0]
    date = PartialDate(token.start, token.end, text[token.start : token.end])
    if token.kind == Kind.SHORT_WEEKDAY:
        # Other words begin as a weekday does: "frei" on an envelope is no Friday.
        is_sure = token.word in entries() or len(token.word) > 4
        return [replace(date, weekday=token.value)] if is_sure else []
    if token.kind == Kind.CALENDAR:
        return [replace(date, calendar=token.value)] if earlier and earlier[-1].own else []
    given = {part for row in earlier[-2:] for other in row.own for part in parts(other)}
    if token.kind in "bcyh" and given >= {"day", "month"}:
        span = token.start, token.end
        return [replace(date, year=token.value, year_digits=len(token.word), year_span=span)]
    if token.kind in "abc" and earlier and Kind.GREETING not in earlier[-1].shape:
        return [replace(date, month_days=((None, token.value),))]
    return []


@lru_cache(maxsize=4096)
def _glance(written: str) -> tuple[Row, bool]:
    """A short line as a row without dates, and whether it may hold one. Addresses recur."""
    shape = rough_shape(written)
    is_prose = len(shape) > 14 and _SENTENCE.search(shape) is not None
    return Row(shape, [], [], is_prose, _runs_on(written)), _MAY_BE_DATE.search(shape) is not None


def _own_in_heading(
    text: str, line: Line, dates: list[Found], earlier: list[Row]
) -> list[PartialDate]:
    if not line.tokens:
        return []
    if any(row.is_prose for row in earlier):
        # Some letterheads hold a sentence, but after one a date needs a line to itself.
        whole_lines = [found for found in dates if not found.before and found.after == "$"]
        return [found.date for found in whole_lines if not _is_doubtful(found)]
    if len(line.shape) == 2 and not dates:
        return _lone_number(text, line, earlier)
    caseless = text[line.tokens[0].start : line.tokens[-1].end].islower()
    return [found.date for found in dates if _heads(found, caseless)]


def _heading_row(text: str, start: int, end: int, earlier: list[Row]) -> Row:
    is_long = end - start > _LINE
    if is_long:
        end = max(text.rfind(" ", start, min(end, start + _OPENING)), start)
        shape = opening_shape(text[start:end])
        row, may_be_date = Row(shape, [], [], True), _MAY_BE_DATE.search(shape) is not None
    else:
        row, may_be_date = _glance(text[start:end])
    if not may_be_date:
        return row
    line = read_line(text, start, end)
    if is_long:
        line = line._replace(shape=line.shape[:-1] + " w$")
    dates = dates_in(text, line)
    if earlier and earlier[-1].runs_on and not any(map(_is_whole_line, dates)):
        return row
    own = _own_in_heading(text, line, dates, earlier)
    return Row(line.shape, dates, own, row.is_prose, row.runs_on and not own)


# Finding a dateline and masking it need the same rows, a whole batch of texts apart.
@lru_cache(maxsize=10_000)
def _heading(text: str) -> list[Row]:
    rows: list[Row] = []
    prose = 0
    for written in islice(_WRITTEN_LINE.finditer(text), _HEAD_LINES):
        start, end = written.start(), written.start() + len(written[0].rstrip())
        rows.append(_heading_row(text, start, end, rows))
        prose += rows[-1].is_prose
        if end - start > _LINE or prose == _PROSE_LINES:
            break
    return rows


def _may_close(written: str) -> bool:
    if len(written) <= _SHORT_LINE:
        return _MAY_CLOSE.search(rough_shape(written)) is not None
    return any(
        _MAY_CLOSE.search(rough_shape(written[max(found.start() - 12, 0) : found.end() + 18]))
        for found in _NUMERAL.finditer(written)
    )


def _runs_on(written: str) -> bool:
    return not written.rstrip().endswith((".", "!", "?")) and bool(
        _RUNS_ON.search(rough_shape(written))
    )


def _closing_row(text: str, start: int, end: int, starts_line: bool) -> Row:
    line = read_line(text, start, end)
    dates = dates_in(text, line)
    own = [found.date for found in dates if _closes(found, starts_line)]
    return Row(line.shape, dates, own, not starts_line or "z" in line.shape or "w" in line.shape)


def _close(text: str, start: int) -> Iterator[Row]:
    previous = ""
    for written in _WRITTEN_LINE.finditer(text, start):
        if _may_close(written[0]):
            row = _closing_row(text, *written.span(), bool(previous) or start == 0)
            if not _runs_on(previous) or any(map(_is_whole_line, row.dates)):
                yield row
        previous = written[0]


def _far_close(text: str, start: int, end: int) -> Iterator[Row]:
    """A line with a full date, if a farewell is near it or only an address follows."""
    for written in _DATED_LINE.finditer(text, start):
        if written.start() > end:
            break
        row = _closing_row(text, *written.span(), True)
        if any(map(is_full, row.own)):
            before = text[max(written.start() - 2 * _LINE, 0) : written.start()].split("\n")[-3:]
            after = [
                rough_shape(line) for line in text[written.end() :].split("\n") if line.strip()
            ]
            near = [rough_shape(line) for line in before if len(line) <= _LINE] + after[:2]
            rest = "".join(after)
            is_address = rest.count("z") + rest.count("w") < rest.count("X")
            if not rest.startswith(Kind.GREETING) and (is_address or "B" in "".join(near)):
                yield row


def heading_of(text: str, with_supplied: bool = False) -> list[Row]:
    """The first lines, up to and including the first of running text."""
    indent = len(text) - len(text.lstrip())
    head = text[: indent + _HEAD]
    return _heading(head if with_supplied else without_supplied(head))


def close_of(text: str, with_supplied: bool = False) -> list[Row]:
    """The last lines, if they may hold a date."""
    start = max(len(text.rstrip()) - _TAIL, 0)
    far = max(start + _TAIL - _FAR_TAIL, 0)
    if not with_supplied and "[" in text[far:]:
        text = text[:far] + without_supplied(text[far:])
    rows = list(_close(text, start))
    if any(row.own for row in rows) or not start:
        return rows
    return [*_far_close(text, max(far, text.find("\n") + 1, _LINE), start), *rows]


def own_pieces(rows: list[Row]) -> list[PartialDate]:
    """The most complete date that stands as a dateline, and those that give its other parts."""
    dates = [date for row in rows for date in row.own]
    if len(dates) < 2:
        return dates
    dates.sort(key=lambda date: -len(parts(date) & {"month", "day"}) - is_full(date))
    pieces: list[PartialDate] = []
    given: set[str] = set()
    for date in dates:
        if given.isdisjoint(parts(date)):
            pieces.append(date)
            given |= parts(date)
    return pieces


def _marked_rows(text: str, marked: Sequence[str]) -> Iterator[Row]:
    """The markup settles where a date stands, and leaves only whether it is one."""
    text = without_supplied(text)
    for written in marked:
        # The same words may also occur within a sentence.
        start = f"\n{text}\n".find(f"\n{written}\n")
        if (start := text.find(written) if start < 0 else start) >= 0:
            line = read_line(text, start, start + min(len(written), _HEAD))
            dates = [found for found in dates_in(text, line) if not _is_receipt(found)]
            own = [one.date for one in dates if not _is_doubtful(one) or _heads(one, False)]
            yield Row(line.shape, dates, own, False)


def _whole(text: str, pieces: list[PartialDate]) -> PartialDate | None:
    if not pieces:
        return None
    if len(pieces) == 1 and "[" not in text[pieces[0].start : pieces[0].end]:
        return pieces[0]
    date = pieces[0]
    for piece in pieces[1:]:
        date = joined(text, date, piece)
    if date.end - date.start > _HEAD:
        return pieces[0]
    return replace(date, written=" ".join(text[date.start : date.end].split()))


def find_dateline(text: str, marked: Sequence[str] = ()) -> PartialDate | None:
    """The date that a ``text`` gives itself, in its heading or else at its close.

    A date that a sentence mentions is not its own, nor is one in an editor's square brackets.
    ``marked`` has the lines of it that its markup calls a dateline, which may stand anywhere.

    >>> find_dateline("Leeds, Friday 17th\\nDear Ann, I had your letter of June 3rd.").written
    'Friday 17th'
    """
    found = _whole(text, own_pieces(heading_of(text)) or own_pieces(close_of(text)))
    own = _whole(text, own_pieces(list(_marked_rows(text, marked)))) if marked else None
    if own is None or (
        found and found.start < own.end and own.start < found.end and parts(found) >= parts(own)
    ):
        return found
    return own


def find_receipts(text: str) -> list[PartialDate]:
    """The dates in a ``text``'s heading or close on which it was received or answered.

    >>> [date.written for date in find_receipts("Praes. 9. Juli 1821.\\nGotha den 30. Juni 1821")]
    ['9. Juli 1821']
    """
    rows = [*heading_of(text), *close_of(text)]
    noted = (found for row in rows for found in row.dates if _is_receipt(found))
    dates = {one.date.start: one.date for one in noted if not re.match(r"\W[zwf]", one.after)}
    return [date for date in dates.values() if not parts(date).isdisjoint({"month", "year"})]
