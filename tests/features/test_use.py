import io

import made_up
import pytest

from docdater.errors import DownloadError
from docdater.features.encoders.encoder import Encoder
from docdater.features.encoders.source import EncoderSettings
from docdater.features.encoders.use_port import USE_PORT


def test_a_saved_model_with_a_sentencepiece_operation_embeds(tmp_path):
    text = pytest.importorskip("tensorflow_text")
    import sentencepiece
    import tensorflow as tf

    sentences, pieces = [one.text for one in made_up.documents(30)], io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(sentences), model_writer=pieces, vocab_size=50, minloglevel=2
    )

    class Use(tf.Module):
        def __init__(self):
            self.tokenizer = text.SentencepieceTokenizer(pieces.getvalue())
            self.table = tf.Variable(tf.random.stateless_normal((50, 16), (0, 0)))

        @tf.function(input_signature=[tf.TensorSpec([None], tf.string)])
        def __call__(self, inputs):
            return tf.reduce_mean(tf.gather(self.table, self.tokenizer.tokenize(inputs)), axis=1)

    use = Use()
    tf.saved_model.save(use, str(tmp_path))
    vectors = Encoder(EncoderSettings(model=str(tmp_path))).embed(sentences)
    assert vectors == pytest.approx(use(tf.constant(sentences)).numpy(), abs=1e-6)


def test_the_port_puts_a_translation_nearer_than_another_sentence():
    encoder = Encoder(EncoderSettings(model=USE_PORT))
    sentences = ["The war has ended.", "La guerra è finita.", "Il gatto dorme sul divano."]
    english, italian, other = encoder.embed(sentences)
    assert english @ italian > english @ other + 0.4
    assert encoder.used == {"model": USE_PORT, "revision": "0.2.1", "precision": "float32"}


def test_another_version_of_the_port_is_not_taken_for_the_one_that_trained():
    with pytest.raises(DownloadError, match=r"0\.2\.1 is installed, not 0\.1"):
        Encoder(EncoderSettings(model=USE_PORT, revision="0.1"))
