import pytest
from made_up_letters import letters

from docdater import api


@pytest.fixture(scope="package")
def collection():
    return letters(400)


@pytest.fixture(scope="package")
def fresh():
    return letters(100, seed=1, prefix="U", with_year=False)


@pytest.fixture(scope="package")
def training(collection):
    use = ["sender", "recipient", "ink"]
    return api.train(collection, language="en", use=use, clues=["postmark"])


@pytest.fixture(scope="package")
def model(training):
    return training.model


@pytest.fixture(scope="package")
def ask(model):
    def ask(text, facts=(), date=None, **extra):
        document = api.Document("U", text, date or api.Interval(), extra=extra)
        return api.predict(model, [document], precision="day", facts=facts)[0]

    return ask
