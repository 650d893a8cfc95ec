"""What a model remembers of how its collection was read."""

from dataclasses import replace

from docdater.chronology.days import Calendar
from docdater.corpus.reading.options import ReadOptions
from docdater.errors import SettingsError
from docdater.options import Settings


class Reading(Settings):
    calendar: Calendar = "gregorian"
    fields: tuple[str, ...] = ()
    """``NAME=XPATH`` for each further field of TEI."""
    columns: tuple[str, ...] = ()
    """Those that serve as evidence."""

    def complete(self, options: ReadOptions) -> ReadOptions:
        """``options`` with the model's calendar and fields, for documents that it is to date."""
        if options.calendar not in (None, self.calendar):
            raise SettingsError(
                f"The model has learnt dates of the {self.calendar} calendar, not the "
                f"{options.calendar}. Leave out --calendar, or train with it."
            )
        return replace(options, calendar=self.calendar, fields=(*self.fields, *options.fields))
