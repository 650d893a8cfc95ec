"""What ``docdater train`` prints."""

from collections.abc import Iterator

from docdater.chronology.naming import date_name
from docdater.chronology.years import year_name
from docdater.corpus.problems import counted, some_of
from docdater.dating.difference import Difference
from docdater.dating.held_out import LEVEL
from docdater.dating.training import Training
from docdater.dating.validation import Accuracy
from docdater.reporting.markdown import markdown_table

_LISTED_COPIES = 50


def describe_training(training: Training) -> str:
    parts = _accuracy, _difference, _worths, _copies, _suspects
    return "\n\n".join(paragraph for part in parts for paragraph in part(training))


def _accuracy(training: Training) -> Iterator[str]:
    model, other = training.model, training.other_masking
    rows, advice = {model.name: training.accuracy}, ""
    if other and model.evidence:
        rows = {
            f"{model.name}, without the dateline's year": training.accuracy,
            f"{model.name}, with it": other,
        }
        advice = "Undated documents will not, so go by the first row."
    elif other:
        masks = model.featuriser.masks_dates
        names = [f"{model.name}, with the dates in the texts", f"{model.name}, without them"]
        rows = {names[masks]: training.accuracy, names[not masks]: other}
        advice = (
            "The model masks such dates, in prediction too."
            if masks
            else "Undated documents will not: expect the error without them, and train with "
            "--mask-dates."
        )
    rows["always the median year"] = training.median_guess
    header = ["", "Mean error", "Median error", f"{LEVEL:.0%} range: coverage", "Width"]
    yield f"Cross-validation on {counted(training.documents, 'document')}, in years:"
    yield markdown_table(header, [[name, *_cells(figures)] for name, figures in rows.items()])
    if advice:
        share = f"{training.own_dates:,} of {training.documents:,}"
        yield f"{share} texts contain their own date. {advice}"


def _cells(figures: Accuracy) -> list[str]:
    errors = [f"{figures.mean_error:.2f}", f"{figures.median_error:.1f}"]
    if figures.coverage is None:
        return [*errors, "", ""]
    return [*errors, f"{figures.coverage:.0%}", f"{figures.width:.1f}"]


def _difference(training: Training) -> Iterator[str]:
    found: Difference | None = training.difference
    if found is None:
        return
    if not found.marked:
        yield "The undated documents resemble the dated ones in years, length and certainty."
        return
    rows = [
        ["Year, as the model sees it", *map(year_name, found.years)],
        ["Words", *map(str, found.words)],
        [f"Years in the {LEVEL:.0%} range", *map(str, found.widths)],
    ]
    yield (
        "The undated documents differ from the dated ones, so the error above is too low for them. "
        "Dates that you work out for some of them are the best remedy."
    )
    yield markdown_table(["Median", "Dated", f"Undated ({found.undated:,})"], rows)


def _worths(training: Training) -> Iterator[str]:
    if len(training.worths) < 2:
        return
    rows = [
        [one.source, f"{one.gain:+.3f}", f"{one.exact:.0%}", f"{one.mean_error:.2f}"]
        if one.kept
        else [one.source, "nothing, so no weight", "", ""]
        for one in training.worths
    ]
    rows[0][1] = ""
    yield "What each source adds to those above it, on held-out documents like the undated ones:"
    yield markdown_table(["Source", "Log-probability", "Exact year", "Mean error"], rows)


def _copies(training: Training) -> Iterator[str]:
    if copies := training.copies:
        lines = [f"- {some_of(ids)}" for ids in copies[:_LISTED_COPIES]]
        lines += [f"- and {len(copies) - _LISTED_COPIES:,} more"] * (len(copies) > _LISTED_COPIES)
        sets = counted(len(copies), "set")
        yield f"{sets} of copies, whose texts are the same or nearly so. Each stays in one fold:"
        yield "\n".join(lines)


def _suspects(training: Training) -> Iterator[str]:
    if not training.suspects:
        yield "No suspect dates: the collection contradicts none of the catalogue's."
        return
    yield f"{counted(len(training.suspects), 'suspect date')}, the most contradicted first:"
    yield markdown_table(
        ["id", "Catalogue", "The evidence suggests", "Why"],
        [
            [id_, date_name(catalogue), year_name(year), training.objections.get(id_, "")]
            for id_, catalogue, year in training.suspects
        ],
    )
