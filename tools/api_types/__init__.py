"""Generates the page's types from the server's OpenAPI description."""
