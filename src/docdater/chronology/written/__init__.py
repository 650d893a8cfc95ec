"""Dates as archives write them, read as intervals of days."""

from docdater.chronology.written.context import Conventions, Order, Tail
from docdater.chronology.written.parser import Reading, parse_date, read_date

__all__ = ["Conventions", "Order", "Reading", "Tail", "parse_date", "read_date"]
