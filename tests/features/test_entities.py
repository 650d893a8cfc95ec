import shutil

import made_up
import pytest

from docdater.errors import DownloadError
from docdater.features.entities import Entity, EntitySettings, Recogniser
from docdater.features.sentences import SentenceSettings, SentenceSplitter
from docdater.features.spacy_models import default_model, model_folder


@pytest.fixture
def recogniser(tiny_recogniser):
    return Recogniser(EntitySettings(model=str(tiny_recogniser)), "en")


def test_entities_come_by_sentence(recogniser):
    town = Entity("Babaton", "LOC")
    assert recogniser.find(["In Babaton.", "Nowhere.", "In Babaton."]) == [[town], [], [town]]
    forms = [town.term(form) for form in ("text", "text_and_type", "type")]
    assert forms == ["Babaton", "Babaton|LOC", "LOC"]


def test_a_changed_model_misses_the_cache(recogniser, tiny_recogniser, tmp_path):
    assert recogniser.find(["In Babaton."]) == [[("Babaton", "LOC")]]
    folder = shutil.copytree(tiny_recogniser, tmp_path / "changed")
    patterns = folder / "entity_ruler" / "patterns.jsonl"
    patterns.write_text(patterns.read_text().replace("LOC", "TOWN"))
    changed = Recogniser(EntitySettings(model=str(folder)), "en")
    assert changed.find(["In Babaton."]) == [[("Babaton", "TOWN")]]


def test_a_neural_recogniser_finds_what_stock_spacy_finds(tmp_path):
    import spacy

    spacy.util.fix_random_seed(0)
    stock = spacy.blank("en")
    stock.add_pipe("ner").add_label("LOC")
    sentences = [one.text for one in made_up.documents(10)]
    examples = []
    for doc in map(stock.make_doc, sentences):
        towns = [(t.idx, t.idx + len(t), "LOC") for t in doc if t.text in made_up.TOWNS]
        examples.append(spacy.training.Example.from_dict(doc, {"entities": towns}))
    optimiser = stock.initialize()
    for _ in range(15):
        stock.update(examples, sgd=optimiser)
    stock.to_disk(tmp_path)
    expected = [[(span.text, span.label_) for span in doc.ents] for doc in stock.pipe(sentences)]
    assert all(expected)
    assert Recogniser(EntitySettings(model=str(tmp_path)), "en").find(sentences) == expected


def test_a_document_past_the_length_limit_of_spacy_passes(recogniser):
    splitter = SentenceSplitter.fit(["One. Two."], "en", SentenceSettings())
    found = recogniser.find(splitter.split("on the road to Babaton " * 50_000))
    assert sum(map(len, found)) == 50_000


def test_an_installed_model_is_used_as_it_is(tmp_path, monkeypatch):
    inner = tmp_path / "zz_own_model" / "zz_own_model-1.0"
    inner.mkdir(parents=True)
    (inner / "config.cfg").touch()
    (inner.parent / "__init__.py").touch()
    monkeypatch.syspath_prepend(tmp_path)
    assert model_folder("zz_own_model") == inner


def test_any_language_has_a_model_and_a_wrong_path_is_named():
    assert [default_model(code) for code in ("it", "la")] == ["it_core_news_md", "xx_ent_wiki_sm"]
    with pytest.raises(DownloadError, match="'no/such' is neither a folder"):
        model_folder("no/such")
