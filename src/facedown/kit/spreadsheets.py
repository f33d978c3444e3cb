"""For a list option that is read from a spreadsheet. It is slow to import."""

from facedown.spreadsheets import Column, read_sheet

__all__ = ["Column", "read_sheet"]
