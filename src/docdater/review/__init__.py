"""A project of review: its documents, answers, decisions and queue, with no HTTP."""
