"""Writing the files of a plan, each in its own format."""

import shutil
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from importlib import import_module
from pathlib import Path

from lxml import etree

from docdater.corpus.marks import DECIDED_COLUMNS
from docdater.corpus.problems import located
from docdater.corpus.reading import limits
from docdater.corpus.reading.files import File
from docdater.corpus.reading.formats import markup
from docdater.corpus.reading.formats.tei.attributes import wording
from docdater.corpus.reading.formats.tei.dates import IN_HEADER, in_header
from docdater.corpus.reading.own_element import some_roots
from docdater.corpus.writing.catalogues import decided_catalogue
from docdater.corpus.writing.decisions import write_new_table
from docdater.corpus.writing.labels import Manner
from docdater.corpus.writing.layout import Layout, key_of
from docdater.corpus.writing.plan import Plan, format_of
from docdater.corpus.writing.schemas import Leave, Schema
from docdater.corpus.writing.tables import Changes, decided_cells
from docdater.corpus.writing.tei import TeiCopy
from docdater.corpus.writing.tei.relabelling import Labels
from docdater.corpus.writing.xml_copy import XmlCopy
from docdater.errors import InputError

NEW_INVENTORY = "decided-dates.csv"
_MOST_LABELS = 300


@dataclass
class Copies:
    plan: Plan
    layout: Layout
    schema: Schema | None
    relabel: bool
    native: bool
    outdated: list[tuple[str, str, str]] = field(default_factory=list)
    """Each file and label that no longer gives the date, with that date."""

    def write(self, folder: Path) -> dict[Path, Path]:
        """Returns the place of each changed file, by the place that its plain copy would have."""
        changed, plan = {}, self.plan
        for place, file in self.layout.files.items():
            target, key = folder / place, key_of(file)
            target.parent.mkdir(parents=True, exist_ok=True)
            if key in plan.tables:
                changed[place] = self._write_table(plan.tables[key], target).relative_to(folder)
            elif key in plan.files:
                with located(file.source):
                    data = self._decided_tei(file)
                target.write_bytes(data)
                changed[place] = place
            elif file.member:
                with located(file.source):
                    data = file.data(limits.UNPACKED)
                target.write_bytes(data)
            else:
                shutil.copyfile(file.path, target)
        if plan.homeless:
            if (folder / NEW_INVENTORY).exists():
                raise InputError(f"{NEW_INVENTORY} is needed for the decisions; rename that input.")
            rows = ([name, *decided_cells(one)] for name, one in plan.homeless.items())
            write_new_table([["id", *DECIDED_COLUMNS], *rows], folder / NEW_INVENTORY)
            changed[Path(NEW_INVENTORY)] = Path(NEW_INVENTORY)
        return changed

    def _write_table(self, changes: Changes, target: Path) -> Path:
        path, kind = changes.table.path, format_of(changes.table)
        target = target.with_suffix(".xlsx") if target.suffix.lower() == ".xls" else target

        def write(labels: Labels, leave: Leave) -> bytes:
            return decided_catalogue(source, changes.by_row, labels, self.native, leave)

        try:
            if kind == "catalogue":
                target.write_bytes(self._xml(str(path), source := path.read_bytes(), write))
            else:
                import_module(f"docdater.corpus.writing.tables.{kind}").write(changes, target)
        except InputError as error:
            raise InputError(f"{path}: {error}") from error
        return target

    def _decided_tei(self, file: File) -> bytes:
        source, key, options = file.data(limits.DOCUMENT), key_of(file), self.plan.reading.options

        def write(labels: Labels, leave: Leave) -> bytes:
            copy = TeiCopy(XmlCopy(source), leave, labels)
            copy.into_documents(self.plan.files[key], options, self.plan.own_elements[key])
            return copy.result()

        result = self._xml(file.source, source, write)
        # An XPath among the options may select what was added.
        before, after = (markup.read(data, options) for data in (source, result))
        if [(one.part, one.text) for one in before] != [(one.part, one.text) for one in after]:
            raise InputError(
                "the decisions would change how it is read; make --tei-keep and --tei-split "
                "leave out note and date"
            )
        return result

    def _xml(self, name: str, source: bytes, write: Callable[[Labels, Leave], bytes]) -> bytes:
        labels = Labels(self._manner if self.relabel else None)
        if self.schema:
            result = self.schema.kept_by(lambda leave: write(labels, leave), source)
        else:
            result = write(labels, Leave())
        self.outdated += [(name, label, date) for label, date in labels.outdated.items()]
        return result

    @cached_property
    def _manner(self) -> Manner:
        labels = [
            label for root in some_roots(self.layout.files.values()) for label in self._labels(root)
        ]
        return Manner(labels[:: len(labels) // _MOST_LABELS + 1])

    def _labels(self, root: etree._Element) -> Iterator[str]:
        for tei in root.iter("TEI"):
            dates = [date for find in IN_HEADER[:-1] for date in find(tei)]
            for xpath in filter(None, set(self.plan.own_elements.values())):
                dates += filter(etree.iselement, in_header(tei, xpath))
            yield from filter(None, (wording(date) for date in dates if date.tag != "origin"))
