from tests.server.conftest import ada, bob, eve, site

__all__ = ["ada", "bob", "eve", "site"]
