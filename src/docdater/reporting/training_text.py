"""What ``docdater train`` and ``docdater date`` say of what they learnt."""

from collections.abc import Iterator, Sequence

from docdater.chronology.naming import date_name, listed
from docdater.chronology.years import year_name
from docdater.corpus.document import Document
from docdater.corpus.problems import counted, some_of
from docdater.dating.answers import Answer
from docdater.dating.training import Training
from docdater.dating.validation import LEVEL, Accuracy, Difference
from docdater.evidence.posterior import UNBOUNDED
from docdater.evidence.source import RelatedSource
from docdater.features.language import UNKNOWN
from docdater.reporting.markdown import markdown_table

SURE = 0.9
_LISTED_COPIES = 50


def describe_training(training: Training) -> str:
    parts = _accuracy, _difference, _worths, _copies, _suspects
    return "\n\n".join(paragraph for part in parts for paragraph in part(training))


def describe_dating(
    training: Training, documents: Sequence[Document], answers: Sequence[Answer]
) -> str:
    """A line each: what there was to go on, how far to trust it, and what came of it."""
    lines = [
        *describe_basis(training, len(documents)),
        *_trust(training),
        *_outcome(training, answers),
    ]
    return "\n".join(lines)


def describe_basis(training: Training, count: int, decided: int = 0) -> list[str]:
    """What there was to go on, in a collection of ``count`` documents, some of them ``decided``."""
    model, from_texts = training.model, training.from_datelines
    language = model.featuriser.language
    read = f"Read {counted(count, 'document')}" + f" (language: {language})" * (language != UNKNOWN)
    origins = {
        "the catalogue": max(training.documents - from_texts - decided, 0),
        "their own datelines": from_texts,
        "your decisions": decided,
    }
    dated = [f"{amount:,} by {origin}" for origin, amount in origins.items() if amount]
    lines = [f"{read}. Dated: {listed(dated)}." if dated else f"{read}. None is dated."]
    silent = {"wording": not model.model, "catalogue": True, "fact": True}
    used = [
        source.name
        for source in model.evidence.sources
        if not silent.get(source.name)
        and (training.documents or not isinstance(source, RelatedSource))
    ]
    lines.append(f"Evidence: {', '.join(used)}.")
    if training.documents and not model.model:
        lines.append("The dated documents are too few, or too close in time, to teach the wording.")
    return lines


def _trust(training: Training) -> Iterator[str]:
    if (accuracy := training.accuracy) is None:
        yield "Accuracy: not measured, which takes 20 dated documents. Go by the ranges."
        return
    yield f"Accuracy: {_in_words(accuracy)}"
    if training.difference and training.difference.marked:
        yield "The undated documents differ from those, so expect less of their answers."


def _outcome(training: Training, answers: Sequence[Answer]) -> Iterator[str]:
    chances = (one.chance_of(one.likeliest_year or 0) for one in answers if not one.warning)
    sure = sum((chance or 0) >= SURE for chance in chances)
    answered = sum(answer.year is not None for answer in answers)
    warned = sum(bool(answer.warning) for answer in answers)
    if answers:
        yield (
            f"Answered {answered:,} of {counted(len(answers), 'document')}: {sure:,} with a year "
            f"that is at least {SURE:.0%} likely, and {warned:,} with a warning."
        )
    else:
        yield (
            "The catalogue dates every document to a year. Add --all to check those dates, or "
            "--ignore-inferred to date anew what an editor inferred."
        )
    if unbounded := sum(UNBOUNDED in answer.warnings for answer in answers):
        yield (
            f"Nothing bounds the years of {counted(unbounded, 'document')}. Give the first and "
            "last possible year, as in --years 1850-1880."
        )
    if suspects := [suspect.id for suspect in training.suspects]:
        amount = counted(len(suspects), "catalogue date")
        yield f"The evidence contradicts {amount}: {some_of(suspects)}."


def _in_words(accuracy: Accuracy) -> str:
    (low, high), (least, most) = accuracy.exact_interval, accuracy.error_interval
    text = (
        f"of {counted(accuracy.documents, 'dated document')}, each dated as if it were undated, "
        f"{accuracy.exact:.0%} got the right year (95% interval: {low:.0%} to {high:.0%}). The "
        f"mean error was {accuracy.mean_error:.2f} years ({least:.2f} to {most:.2f})"
    )
    if accuracy.coverage is None:
        return f"{text}."
    return f"{text}, and the {LEVEL:.0%} range held {accuracy.coverage:.0%} of the dates."


def _accuracy(training: Training) -> Iterator[str]:
    model, accuracy, other = training.model, training.accuracy, training.other_masking
    if accuracy is None or training.median_guess is None:
        yield "Too few of the dates have both ends to measure the accuracy."
        return
    rows, advice = {model.name: accuracy}, ""
    if other and model.gives_distribution:
        advice = "Undated documents will not, so those years were withheld for these figures."
    elif other:
        masks = model.featuriser.masks_dates
        names = [f"{model.name}, with the dates in the texts", f"{model.name}, without them"]
        rows = {names[masks]: accuracy, names[not masks]: other}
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
    yield f"Accuracy: {_in_words(accuracy)}"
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
    yield "What each source adds to those above it, on the same documents:"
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
