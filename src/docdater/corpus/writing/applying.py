"""Copies of a collection that hold the decisions."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path

from docdater.corpus.collection import Reading, print_to_stderr
from docdater.corpus.document import text_hash
from docdater.corpus.problems import MAX_LISTED, Problems, counted, quoted, some_of
from docdater.corpus.reading.files import File
from docdater.corpus.reading.listing import InventoryPaths, inventories_in, list_inputs
from docdater.corpus.reading.options import ReadOptions
from docdater.corpus.writing.copies import NEW_INVENTORY, Copies
from docdater.corpus.writing.decisions import Decision, Texts, checked, place_of
from docdater.corpus.writing.layout import Layout
from docdater.corpus.writing.plan import Plan, format_of
from docdater.corpus.writing.schemas import Schema
from docdater.errors import InputError
from docdater.storage import atomic_folder


@dataclass(frozen=True)
class Applied:
    """What was written.

    Args:
        decisions: How many were applied.
        changed: The files that hold them. All other files are plain copies.
        inputs: With ``inventories``, what to read in place of the sources.
        labels: The first of ``inventories``.
        inventories: The copy of each, and a new one for documents that cannot hold a date.
        outdated: Each file and label that no longer gives its document's date.
    """

    decisions: int
    changed: tuple[Path, ...]
    inputs: tuple[Path, ...]
    labels: Path | None
    inventories: tuple[Path, ...] = ()
    outdated: tuple[tuple[str, str], ...] = ()


def apply_decisions(
    decisions: Iterable[Decision],
    inputs: Sequence[Path],
    labels: InventoryPaths,
    out: Path,
    options: ReadOptions = ReadOptions(),
    notify: Callable[[str], None] = print_to_stderr,
    *,
    schema: Path | None = None,
    relabel: bool = False,
    native_columns: bool = False,
) -> Applied:
    """Copy a collection into a new folder, with the decisions. If it fails, nothing is written.

    Args:
        decisions: At most one for a document.
        inputs: Tables, folders, zips and documents, which are never changed.
        labels: Their inventory, or several.
        out: A folder that is empty or does not exist yet.
        options: Those that the collection is read with, since ids and dates depend on them.
        notify: Takes each message.
        schema: One that no copy of an XML file may break. What it refuses moves into the note.
        relabel: Rewrite the wording of a header's date, and a title that repeats it.
        native_columns: Fill the date columns of AtoM and ArchivesSpace too.
    """
    _check_folder(out, inputs)
    given, options = list(decisions), replace(options, ignore_inferred=False)
    problems, labels = Problems(options.skip_invalid, notify), inventories_in(labels)
    rules = Schema(schema) if schema else None
    with ExitStack() as stack:
        with problems.reported():
            listing = list_inputs(inputs, labels, stack, notify)
            given = _on_their_texts(given, listing, labels, options, problems)
            decided = checked(given, options, problems)
            # A folder with a METS file at its top gives the document its name.
            is_named = any(isinstance(one, File) and one.pages for one in listing[:1])
            layout = Layout(inputs, bool(labels) or (is_named and len(listing) == 1), stack)
            inventories = list(map(layout.add_inventory, labels))
            plan = Plan(
                Reading(listing, labels, options, problems), layout, decided, native_columns
            )
            for unknown in (one for one in given if one.id not in plan.ids):
                problems.add(
                    f"{place_of(unknown)}: no document has the id {quoted(unknown.id)}; write it "
                    f"as docdater inspect shows it, like {some_of(sorted(plan.ids)[:1])}"
                )
        copies = Copies(plan, layout, rules, relabel, native_columns)
        with atomic_folder(out) as folder:
            moved = {old: out / new for old, new in copies.write(folder).items()}
    for message in _messages(plan, copies, out):
        notify(message)
    inventories += [Path(NEW_INVENTORY)] * bool(plan.homeless)
    written = tuple(moved.get(place, out / place) for place in inventories)
    return Applied(
        len(decided.keys() & plan.ids) - len(plan.repeated),
        tuple(moved.values()),
        tuple(moved.get(place, out / place) for place in layout.inputs),
        next(iter(written), None),
        written,
        tuple((source, label) for source, label, _ in copies.outdated),
    )


def _on_their_texts(
    decisions: list[Decision],
    listing: list[File | Path],
    labels: Sequence[Path],
    options: ReadOptions,
    problems: Problems,
) -> list[Decision]:
    """Each that has a hash under the id that its text now has."""
    if not any(decision.text_hash for decision in decisions):
        return decisions
    reading = Reading(listing, labels, options, Problems(True, lambda _: None))
    texts, placed = (
        Texts({one.document.id: text_hash(one.document.text) for one in reading.found()}),
        [],
    )
    for decision in decisions:
        if (id_ := texts.find(decision)) or not decision.text_hash:
            placed.append(replace(decision, id=id_ or decision.id))
        else:
            problems.add(
                f"{place_of(decision)}: no one document has the text that it was decided on; "
                "if that has been corrected since, check the date and empty text_hash"
            )
    return placed


def _check_folder(out: Path, inputs: Sequence[Path]) -> None:
    if out.exists() and (not out.is_dir() or any(out.iterdir())):
        raise InputError(f"{out} exists already; name a new or empty folder for the copies.")
    if out.resolve() == Path.cwd():
        raise InputError(f"{out} is the current folder; name a new folder for the copies.")
    for path in inputs:
        if out.resolve().is_relative_to(path.resolve()):
            raise InputError(f"{out} lies within the input {path}; name a folder outside it.")


def _messages(plan: Plan, copies: Copies, out: Path) -> Iterator[str]:
    if plan.homeless:
        yield (
            f"{out / NEW_INVENTORY} has the decisions on {counted(len(plan.homeless), 'document')} "
            f"that no file or row can hold: {some_of(plan.homeless)}"
        )
    if plan.out_of_reach:
        names = some_of(dict.fromkeys(plan.out_of_reach))
        yield f"Not copied, since they lie outside their table's folder: {names}"
    if plan.repeated:
        yield f"Left as they are, since the model's answer is their date: {some_of(plan.repeated)}"
    if plan.overruled:
        yield (
            f"The model's answer now stands against the date that a person gave to "
            f"{some_of(plan.overruled)}; leave out those rows if that is not meant"
        )
    remedy = "correct it by hand" if copies.relabel else "correct it, or give --relabel"
    for source, label, date in copies.outdated[:MAX_LISTED]:
        yield f"{source}: it is now dated {date}, but still labelled {quoted(label)}; {remedy}"
    if len(copies.outdated) > MAX_LISTED:
        yield f"and {len(copies.outdated) - MAX_LISTED:,} more labels"
    has_place = any(
        one.native or format_of(one.table) == "catalogue" for one in plan.tables.values()
    )
    if copies.native and not has_place:
        yield "No table with a decision has the date columns of AtoM or ArchivesSpace to fill."
