from collections import Counter

import numpy as np
import pytest

from docdater.features import ngrams

ALPHABET = list("abcè .,ß")


def random_texts(seed):
    rng = np.random.default_rng(seed)
    return ["".join(rng.choice(ALPHABET, rng.integers(0, 60))) for _ in range(12)]


def count_words(tokens):
    return ngrams.find_words(tokens).count(tokens)


def count_pairs(tokens):
    return ngrams.find_pairs(tokens).count(tokens)


def count_characters(tokens):
    return ngrams.count_characters(tokens, (3, 4, 5))


def words_of(text):
    return ngrams.TOKEN.findall(text)


def pairs_of(text):
    return list(zip(words_of(text), words_of(text)[1:], strict=False))


def characters_of(text):
    padded = [f" {word} " for word in words_of(text)]
    return [w[i : i + n] for w in padded for n in (3, 4, 5) for i in range(len(w) - n + 1)]


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize(
    ("count", "terms_of"),
    [
        (count_words, words_of),
        (count_pairs, pairs_of),
        (count_characters, characters_of),
    ],
)
def test_counts_equal_those_of_plain_python(count, terms_of, seed):
    texts = random_texts(seed)
    counters = [Counter(terms_of(text)) for text in texts]
    expected = [[counter[term] for counter in counters] for term in set().union(*counters)]

    columns = count(ngrams.tokenize(texts)).matrix.toarray().T

    assert sorted(columns.tolist()) == sorted(expected)


@pytest.mark.parametrize("count", [count_words, count_pairs, count_characters])
def test_a_text_has_the_same_terms_in_any_batch(count):
    alone = count(ngrams.tokenize(["Caro amico, caro"]))
    batch = count(ngrams.tokenize(["amico mio", "Caro amico, caro", ""]))

    places = ngrams.locate(alone.keys, batch.keys)

    assert batch.matrix.toarray()[1, places].tolist() == alone.matrix.toarray()[0].tolist()
    assert count(ngrams.tokenize([])).matrix.shape == (0, 0)


def test_keys_stay_as_saved_models_know_them():
    tokens = ngrams.tokenize(["a b"])
    counts = count_words, count_pairs, count_characters

    assert [int(count(tokens).keys[0]) for count in counts] == [
        3016459782044296767,
        13980738832352520344,
        8773642491624601418,
    ]


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("dell’Italia, 1948", ["dell", "’", "Italia", ",", "1948"]),
        ("北京大学", ["北", "京", "大", "学"]),
        ("हिन्दी भाषा", ["हिन्दी", "भाषा"]),
        ("cafe\u0301 noir", ["cafe\u0301", "noir"]),
    ],
)
def test_tokens_suit_the_script(text, tokens):
    assert ngrams.tokenize([text]).words == tokens


def test_unknown_keys_are_located_nowhere():
    keys = np.array([1, 5, 9], np.uint64)

    assert ngrams.locate(keys, np.array([5, 7], np.uint64)).tolist() == [-1, 0, -1]
    assert ngrams.locate(keys, keys[:0]).tolist() == [-1, -1, -1]


def test_the_ends_of_a_text_are_terms_of_their_own():
    tokens = ngrams.tokenize(["Dear sir and so yours Dear", "Hi"])

    words = ngrams.at_the_ends(ngrams.find_words(tokens), tokens, 2, 1)
    pairs = ngrams.at_the_ends(ngrams.find_pairs(tokens), tokens, 2, 2)

    assert (words.firsts.tolist(), len(words.keys)) == ([0, 1, 5, 6], 4)
    assert pairs.firsts.tolist() == [0, 4]
    assert ngrams.find_capitalised(tokens).count(tokens).matrix.sum(axis=1).tolist() == [2, 1]
