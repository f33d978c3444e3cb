"""What the tests of the coach's routes share."""

from facedown import registry
from tests.server.site import SHORT_GAMES, play_on


def prepare(*games):
    """In this process, which spares the server starting another."""
    for name in games:
        registry.coach(registry.open_game(name, SHORT_GAMES[name]))


def short_game(guest, game="pigtail", friend=None, **body):
    prepare(game)
    body = body if friend else {"opponent": "random", **body}
    return guest.open(game, friend, options=SHORT_GAMES[game], **body)


def finished_game(guest, game="pigtail", friend=None, **body):
    path = short_game(guest, game, friend, **body)
    play_on(path, *filter(None, (guest, friend)))
    return path


def send(guest, path, record, **headers):
    return guest.site.client.post(f"/api{path}", content=record, headers=guest.headers | headers)
