"""Classes and their students: lists, join codes, sign-in slips and personal data."""
