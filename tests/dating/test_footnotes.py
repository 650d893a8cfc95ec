"""Every date, weekday, count and quotation of a footnote is checked against its collection."""

import re
from collections import Counter
from dataclasses import replace
from datetime import date, datetime
from string import Formatter

import pytest
from made_up_letters import exchanges, letters, undated

from docdater import api
from docdater.api import Document, Fact, Interval
from docdater.chronology import lexicon
from docdater.dating.captions import as_spoken
from docdater.errors import SettingsError

DAY = r"\d+ [A-Z][a-z]+ \d{4}"


def flat(text):
    return " ".join(re.sub("[\u2329\u232a\u3008\u3009()]", "", text).casefold().split())


def words(text):
    return re.findall(r"[^\W\d_]+", text.casefold())


class Checker:
    """It counts what it has checked, so that a test can see that there was something to check."""

    def __init__(self, documents, dates):
        self.documents = {one.id: one for one in documents}
        self.dated = dates.model.training_documents()
        self.dates = {one.id: one.date for one in self.dated}
        self.holders = Counter(word for one in documents for word in set(words(one.text)))
        self.seen = Counter()
        for answer in dates:
            self.check(answer, self.documents[answer.id], answer.footnote)
        cited = {(answer.id, one.id) for answer in dates for one in answer.citations}
        assert not cited & {pair[::-1] for pair in cited}

    def check(self, answer, letter, text):
        bare = re.sub("‘.*?’(?!\\w)", "", text)
        assert 1 <= len(re.findall(r"(?:^|\. )(?:The|It|In|Its|Any|Nothing|Only) ", bare)) <= 3
        assert not re.search(r"%|Against this", bare)
        assert self.documents.keys().isdisjoint(re.findall(r"\w+", bare))
        for year in re.findall(r"The year (\d+)", text):
            assert int(year) == answer.best_date.year
        for citation in answer.citations:
            self.citation(answer, citation, text)
        self.quotations(answer, letter, text)
        self.weekday(answer, text)
        self.counts(letter, text)
        if found := re.search(r"Any year from (\d+) to (\d+)", text):
            assert tuple(map(int, found.groups())) == (answer.earliest, answer.latest)
        assert answer.year_chance >= 0.9 or "The year is given" not in text

    def citation(self, answer, citation, text):
        cited, its_date = self.documents[citation.id], self.dates.get(citation.id)
        assert citation.words in text
        for role, word in (("sender", "from"), ("recipient", "to")):
            if re.search(f"(letter|[a-z.]) {word} [A-Z]", citation.words.partition(" (")[0]):
                assert f"{word} {as_spoken(cited.extra[role].split('; ')[0])}" in citation.words
        if found := re.search(f" of ({DAY})", citation.words):
            day = datetime.strptime(found[1], "%d %B %Y").date()
            assert date(*its_date.not_before) == day == date(*its_date.not_after)
            self.seen["dates"] += 1
        if its_date and f"{citation.words}, which appears to answer" in text:
            assert answer.best_date <= its_date.not_after
        if its_date and f"{citation.words}, which this one appears to answer" in text:
            assert its_date.not_before <= answer.best_date
        assert ("conjectur" in citation.words) == (its_date is None or its_date.inferred)
        if "number" in cited.extra:
            assert f"no. {cited.extra['number']}" in citation.words

    def quotations(self, answer, letter, text):
        cited = [self.documents[one.id] for one in answer.citations]
        for lead, quotation in re.findall("(.{0,14})‘(.*?)’(?!\\w)", text):
            held = flat(" ".join([letter.text, *letter.extra.values()]))
            assert flat(quotation) in (
                flat(cited[0].text + " " + cited[-1].text)
                if re.search("headed|beginning", lead)
                else held
            )
        for shared in re.findall("both speak of (‘.*?’)(?: and (‘.*?’))?[.]", text):
            for quotation in (one[1:-1] for one in shared if one):
                assert flat(quotation) in flat(cited[0].text)
                assert min(map(self.holders.get, words(quotation))) <= max(
                    3, len(self.documents) / 250
                )
                self.seen["quotations"] += 1

    def weekday(self, answer, text):
        for day, weekday in re.findall(r"that year (\d+ \w+) was a (\w+)", text):
            assert (
                f"{datetime.strptime(f'{day} {answer.best_date.year}', '%d %B %Y'):%A}" == weekday
            )
            self.seen["weekdays"] += 1

    def counts(self, letter, text):
        pattern = r"is a correspondent in (\w+) dated documents?,? of (\d+)(?:–(\d+))?"
        pattern += r"(?:, (\d+) of them of (\d+))?"
        if not (found := re.search(pattern, text)):
            return
        names = [
            name for role in ("sender", "recipient") for name in letter.extra[role].split("; ")
        ]
        [name] = {name for name in names if f"{as_spoken(name)} is a corr" in text}
        dates = [
            one.date
            for one in self.dated
            if name
            in "; ".join(map(self.documents[one.id].extra.get, ("sender", "recipient"))).split("; ")
            and one.id != letter.id
        ]
        assert len(dates) == int(found[1].replace("one", "1"))
        assert min(one.earliest for one in dates) == int(found[2])
        assert max(one.latest for one in dates) == int(found[3] or found[2])
        if found[4]:
            assert sum(one.earliest == one.latest == int(found[5]) for one in dates) == int(
                found[4]
            )
        self.seen["counts"] += 1


@pytest.fixture(scope="module")
def replies():
    made = exchanges(200)
    return [*made[:200], *made[200::2], *undated(made[201::2])]


@pytest.fixture(scope="module")
def dates(replies):
    return api.date(replies)


def test_what_is_said_of_other_letters_is_true(replies, dates):
    seen = Checker(replies, dates).seen
    assert min(seen["dates"], seen["quotations"]) > 70


def test_weekdays_and_counts_are_true():
    made = [*letters(300), *undated(letters(300, seed=1, prefix="U", with_year=False))]
    documents = [
        replace(one, text=one.text.partition("friend,\n")[2]) if number % 3 == 0 else one
        for number, one in enumerate(made)
    ]
    dates = api.date(documents, clues=["none"], settings={"evidence": {"parallels": False}})
    seen = Checker(documents, dates).seen
    assert seen["weekdays"] > 150
    assert seen["counts"] > 20


def test_darwins_footnotes_are_true(corpora):
    dated, others = (api.read(corpora / f"darwin/{name}.csv") for name in ("dated", "undated-dev"))
    late = [one for one in dated if one.date.earliest >= 1876]
    documents = late + undated([one for one in others if one.date.earliest >= 1872])
    dates = api.date(documents)
    assert len(dates) > 400
    assert (
        min(
            Checker(documents, dates).seen[kind]
            for kind in ("dates", "quotations", "weekdays", "counts")
        )
        > 5
    )


def test_a_reply_cites_its_letter_as_an_editor_would(dates):
    form = rf"The year is given by the letter (to|from) Ann \w+ of {DAY} \(no\. \d+\), "
    form += r"which this one appears to answer; both speak of ‘\w+ vulgaris’.*\."
    assert sum(bool(re.fullmatch(form, one.footnote)) for one in dates) > 50


def test_a_conjectured_date_is_called_so(replies):
    inferred = [replace(one, date=replace(one.date, inferred=True)) for one in replies]
    cited = [citation.words for one in api.date(inferred) for citation in one.citations]
    assert cited
    assert all("conjectur" in words for words in cited)


def ask(model, text, facts=(), language=None, **extra):
    document = Document("U", text, extra=extra)
    return api.predict(
        model, [document], precision="day", together=True, facts=facts, footnote_language=language
    )[0]


def test_the_wording_alone_is_said_plainly(dates, replies):
    text = replies[0].text.split("\n")[2].partition(" We saw")[0].partition(" As to")[0]
    without = replace(dates.model, evidence=dates.model.evidence.without(["other documents"]))
    answer = ask(without, text)
    assert answer.footnote.startswith(
        f"The year {answer.best_date.year} is conjectured from the wording alone."
    )


def test_a_fact_is_cited_with_its_source(dates):
    facts = [Fact("person", "Lyell", "d. 1901", "ODNB")]
    answer = ask(dates.model, "Some words.", facts, recipient="Lyell, Charles")
    assert "It can only belong to 1791–1901, given the dates of Lyell (ODNB)." in answer.footnote


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        (
            "en",
            rf"The year is given by the letter .* of {DAY} \(no\. 1\), which this one answers",
        ),
        (
            "de",
            r"Das Jahr ergibt sich aus dem Brief .* vom \d+\. [A-Z]\w+ 19\d\d \(Nr\. 1\), dessen",
        ),
        (
            "fr",
            r"L’année est donnée par la lettre .* du \w+ [a-z]\w+ 19\d\d \(n°\s1\), qui",
        ),
        (
            "it",
            r"L’anno si ricava dalla lettera .* in data \S+ [a-z]+ 19\d\d \(n\. 1\), a cui",
        ),
    ],
)
def test_each_language_has_its_own_sentences(dates, replies, language, expected):
    answer = ask(
        dates.model,
        replies[1].text.partition(" As to")[0],
        [Fact("id", "U", "answers X0")],
        language,
    )
    assert re.match(expected, answer.footnote)
    assert [one.id for one in answer.citations] == ["X0"]


def test_the_language_is_the_collections_unless_it_is_given():
    texts = ["Wien, 3. Mai 1901\nIch danke Ihnen und bin mit der Sache nicht zufrieden."]
    assert api.date(texts)[0].footnote == "Der Text trägt das Datum „3. Mai 1901“."
    with pytest.raises(SettingsError, match="no footnotes in 'la'; choose from en, fr, de, it"):
        api.date(texts, footnote_language="la")


def test_every_language_has_every_sentence_with_the_same_blanks():
    def blanks(table):
        return {
            key: {part[1] for part in Formatter().parse(str(text))} - {None}
            for key, text in table.items()
        }

    tables = [
        blanks(one["footnotes"]) for one in lexicon.languages().values() if "footnotes" in one
    ]
    assert len(tables) == 4
    assert all(table == tables[0] for table in tables)


def test_an_everyday_word_is_not_quoted_however_few_letters_have_it():
    pair = exchanges(1)
    said = [
        replace(one, text=f"{one.text.split('Dear')[0]}Nevertheless, unfortunately, Thursday.")
        for one in pair
    ]
    [answer] = api.date(
        exchanges(5, seed=3, prefix="O"), said[:1], [replace(said[1], date=Interval())]
    )
    assert "both speak" not in answer.footnote
    assert not any(link.passages for link in answer.related)
