"""A new source is a class and a line in the registry."""

from dataclasses import dataclass

from made_up_letters import bare, exact, undated

from docdater import api
from docdater.evidence.index import count_terms
from docdater.evidence.source import RelatedSource, shared_values
from docdater.evidence.sources import SOURCES


@dataclass(frozen=True)
class WatermarkSource(RelatedSource):
    name = "watermark"

    def terms(self, cases):
        return {self.name: count_terms([case.document.id.rpartition(" on ")[2]] for case in cases)}

    def weightings(self, batch):
        terms = self.terms(batch.cases)[self.name]
        return {"same": shared_values(self.name, terms, batch.index, usual=0.5)}


def marked(documents):
    return [api.Document(f"{d.id} on {d.date.earliest}", d.text, d.date) for d in bare(documents)]


def test_a_registered_source_is_weighed_by_name_and_saved(collection, fresh, monkeypatch, tmp_path):
    monkeypatch.setitem(SOURCES, "watermark", WatermarkSource)
    api.train(marked(collection), language="en").model.save(tmp_path / "model")
    model = api.load(tmp_path / "model")
    assert {"wording/text", "watermark/same/150"} <= set(model.evidence.weights.years)
    assert exact(api.predict(model, undated(marked(fresh)), precision="day"), fresh) > 0.9
