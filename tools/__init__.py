"""Scripts for developers. They are no part of the package."""
