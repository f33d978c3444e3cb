"""`./dev words`: keeps the translators' catalogues in step with the source."""
