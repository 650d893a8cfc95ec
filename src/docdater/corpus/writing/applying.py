"""Copies of a collection that hold the decisions."""

import shutil
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from importlib import import_module
from pathlib import Path

from docdater.corpus.collection import Reading, print_to_stderr
from docdater.corpus.formulas import write_csv
from docdater.corpus.marks import DECIDED_COLUMNS
from docdater.corpus.problems import Problems, counted, located, quoted, some_of
from docdater.corpus.reading import limits
from docdater.corpus.reading.files import File
from docdater.corpus.reading.formats import markup
from docdater.corpus.reading.listing import list_inputs
from docdater.corpus.reading.options import ReadOptions
from docdater.corpus.writing.catalogues import decided_catalogue
from docdater.corpus.writing.decisions import Decided, Decision, checked, place_of
from docdater.corpus.writing.layout import Layout, key_of
from docdater.corpus.writing.plan import Plan, format_of
from docdater.corpus.writing.tables import Changes, decided_cells
from docdater.corpus.writing.tei import into_documents
from docdater.corpus.writing.xml_copy import XmlCopy
from docdater.errors import InputError
from docdater.storage import atomic_path

NEW_INVENTORY = "decided-dates.csv"


@dataclass(frozen=True)
class Applied:
    """What was written.

    Args:
        decisions: How many were applied.
        changed: The files that hold them. All other files are plain copies.
        inputs: With ``labels``, what to read in place of the sources.
        labels: The copy of the inventory, or a new one for documents that cannot hold a date.
    """

    decisions: int
    changed: tuple[Path, ...]
    inputs: tuple[Path, ...]
    labels: Path | None


def apply_decisions(
    decisions: Iterable[Decision],
    inputs: Sequence[Path],
    labels: Path | None,
    out: Path,
    options: ReadOptions = ReadOptions(),
    notify: Callable[[str], None] = print_to_stderr,
) -> Applied:
    """Copy a collection into a new folder, with the decisions. If it fails, nothing is written.

    Args:
        decisions: At most one for a document.
        inputs: Tables, folders, zips and documents, which are never changed.
        labels: Their inventory.
        out: A folder that is empty or does not exist yet.
        options: Those that the collection is read with, since ids and dates depend on them.
        notify: Takes each message.
    """
    _check_folder(out, inputs)
    given, options = list(decisions), replace(options, ignore_inferred=False)
    problems = Problems(options.skip_invalid, notify)
    with ExitStack() as stack:
        with problems.reported():
            decided = checked(given, options, problems)
            listing = list_inputs(inputs, labels, stack, notify)
            # A folder with a METS file at its top gives the document its name.
            is_named = any(isinstance(one, File) and one.pages for one in listing[:1])
            layout = Layout(inputs, bool(labels) or (is_named and len(listing) == 1), stack)
            inventory = labels and layout.add_inventory(labels)
            plan = Plan(Reading(listing, labels, options, problems), layout, decided)
            for unknown in (one for one in given if one.id not in plan.ids):
                problems.add(
                    f"{place_of(unknown)}: no document has the id {quoted(unknown.id)}; write it "
                    f"as docdater inspect shows it, like {some_of(sorted(plan.ids)[:1])}"
                )
        with atomic_path(out) as folder:
            changed = _write(plan, layout, folder, options)
    _report(plan, out, notify)
    moved = {old: out / new for old, new in changed.items()}
    inventory = inventory or (Path(NEW_INVENTORY) if plan.homeless else None)
    return Applied(
        len(decided.keys() & plan.ids),
        tuple(moved.values()),
        tuple(moved.get(place, out / place) for place in layout.inputs),
        inventory and moved.get(inventory, out / inventory),
    )


def _check_folder(out: Path, inputs: Sequence[Path]) -> None:
    if out.exists() and (not out.is_dir() or any(out.iterdir())):
        raise InputError(f"{out} exists already; name a new or empty folder for the copies.")
    if out.resolve() == Path.cwd():
        raise InputError(f"{out} is the current folder; name a new folder for the copies.")
    for path in inputs:
        if out.resolve().is_relative_to(path.resolve()):
            raise InputError(f"{out} lies within the input {path}; name a folder outside it.")


def _write(plan: Plan, layout: Layout, folder: Path, options: ReadOptions) -> dict[Path, Path]:
    """Returns the place of each changed file, by the place that its plain copy would have."""
    changed = {}
    folder.mkdir()
    for place, file in layout.files.items():
        target, key = folder / place, key_of(file)
        target.parent.mkdir(parents=True, exist_ok=True)
        if key in plan.tables:
            changed[place] = _write_table(plan.tables[key], target).relative_to(folder)
        elif key in plan.files:
            target.write_bytes(_decided_tei(file, plan.files[key], options))
            changed[place] = place
        elif file.member:
            with located(file.source):
                data = file.data(limits.UNPACKED)
            target.write_bytes(data)
        else:
            shutil.copyfile(file.path, target)
    if plan.homeless:
        rows = ([name, *decided_cells(one)] for name, one in plan.homeless.items())
        with (folder / NEW_INVENTORY).open("x", encoding="utf-8", newline="") as table:
            write_csv([["id", *DECIDED_COLUMNS], *rows], table)
        changed[Path(NEW_INVENTORY)] = Path(NEW_INVENTORY)
    return changed


def _write_table(changes: Changes, target: Path) -> Path:
    source, kind = changes.table.path, format_of(changes.table)
    target = target.with_suffix(".xlsx") if target.suffix.lower() == ".xls" else target
    try:
        if kind == "catalogue":
            target.write_bytes(decided_catalogue(source.read_bytes(), changes.by_row))
        else:
            import_module(f"docdater.corpus.writing.tables.{kind}").write(changes, target)
    except InputError as error:
        raise InputError(f"{source}: {error}") from error
    return target


def _decided_tei(file: File, by_part: Mapping[str, Decided], options: ReadOptions) -> bytes:
    with located(file.source):
        copy = XmlCopy(source := file.data(limits.DOCUMENT))
        into_documents(copy, by_part, options)
        result = copy.result()
        # An XPath among the options may select what was added.
        before, after = (markup.read(data, options) for data in (source, result))
        if [(one.part, one.text) for one in before] != [(one.part, one.text) for one in after]:
            raise InputError(
                "the decisions would change how it is read; make --tei-keep and --tei-split "
                "leave out note and date"
            )
    return result


def _report(plan: Plan, out: Path, notify: Callable[[str], None]) -> None:
    if plan.homeless:
        notify(
            f"{out / NEW_INVENTORY} has the decisions on {counted(len(plan.homeless), 'document')} "
            f"that no file or row can hold: {some_of(plan.homeless)}"
        )
    if plan.out_of_reach:
        names = some_of(dict.fromkeys(plan.out_of_reach))
        notify(f"Not copied, since they lie outside their table's folder: {names}")
