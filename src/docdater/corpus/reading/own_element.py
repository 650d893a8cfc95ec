"""Dating TEI by an element of the edition's own, which only the files together can show."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from docdater.corpus.problems import counted
from docdater.corpus.reading import formats, limits
from docdater.corpus.reading.files import File, may_be_tei
from docdater.corpus.reading.formats import Content
from docdater.corpus.reading.options import ReadOptions
from docdater.errors import DateError, InputError

if TYPE_CHECKING:
    from lxml import etree

    from docdater.corpus.reading.formats.tei.survey import Surveyed

MOST_SURVEYED = 100


class OwnElement:
    """The files are surveyed only once one of them has no date in the usual places."""

    def __init__(self, listing: Sequence[File | Path], options: ReadOptions) -> None:
        self._listed = dict.fromkeys(one for one in listing if isinstance(one, File))
        self._options = options
        self._found: dict[Path | None, Surveyed | None] = {}
        self._taken: dict[Surveyed, int] = {}
        if (
            options.tei_date
            or options.tei_split
            or options.tei_keep
            or options.tei_exclude
            or options.fields
        ):
            formats.load("tei.xpaths").check_xpaths(options, _roots(self._listed))

    def dated(self, content: Content, file: File) -> Content:
        if content.dated_at is None or (element := self._of(file)) is None:
            return content
        try:
            dated = content.dated_at(element.xpath)
            self._options.parse_date(dated.date)
        except DateError as error:
            notice = f"it was left undated, since in its <{element.name}> {error}"
            return content._replace(notices=(*content.notices, notice))
        self._taken[element] = self._taken.get(element, 0) + bool(dated.date)
        return dated

    def xpath_for(self, file: File) -> str | None:
        """That of the option, or of what was found so far."""
        element = self._found.get(self._folder_of(file))
        return self._options.tei_date or (element and element.xpath)

    def _folder_of(self, file: File) -> Path | None:
        """A file that a table names is judged with those in its folder."""
        return None if file in self._listed else file.path.parent

    def _of(self, file: File) -> "Surveyed | None":
        if self._options.tei_date:
            return None
        if (folder := self._folder_of(file)) not in self._found:
            files = (
                [File(one.name, one) for one in sorted(folder.iterdir())]
                if folder
                else self._listed
            )
            self._found[folder] = formats.load("tei.survey").survey(some_roots(files))
        return self._found[folder]

    def report(self, notify: Callable[[str], None]) -> None:
        for element, count in self._taken.items():
            if count:
                notify(
                    f"Took the date of {counted(count, 'document')} from <{element.name}> in the "
                    "header, since the usual places hold none, and it gives most files another "
                    "date. If it dates something else, name the right element with --tei-date."
                )


def some_roots(files: Iterable[File]) -> "Iterator[etree._Element]":
    """Of XML files from all over a collection."""
    xml = [one for one in files if may_be_tei(one.name)]
    return _roots(xml[:: len(xml) // MOST_SURVEYED + 1])


def _roots(files: Iterable[File]) -> "Iterator[etree._Element]":
    for file in (one for one in files if may_be_tei(one.name) and not one.pages):
        # A damaged file is reported when its turn comes.
        with suppress(InputError, OSError):
            yield formats.load("markup").parse(file.data(limits.DOCUMENT))
