"""Corpora that others have published, and the sample made from one of them."""
