"""Named sources of evidence about a date, and their combination into one posterior."""
