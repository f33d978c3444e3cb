"""The data and the translated texts for the report's page, `page.html.jinja`.

The page has no script, and links only to files beside it. Jinja escapes every name and cause.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from facedown import registry
from facedown.boards import WEB
from facedown.coach.progress import variant
from facedown.i18n import _, current_language, format_number, pgettext
from facedown.ratings import MEAN_RATING
from facedown.tournaments.results import Outcome, Results, entry_table
from facedown.tournaments.standings import Standing

_HERE = Path(__file__).parent
_SHEETS = (WEB / "styles" / "theme.css", _HERE / "page.css")
_CAUSES_SHOWN = 5  # For each bot. One that prints rubbish has a new cause in every game.
_TEMPLATES = Environment(
    loader=FileSystemLoader(_HERE),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)


def page(results: Results, standings: Sequence[Standing], replays: Mapping[Outcome, str]) -> str:
    """`replays` has the path of each game that has a replay page."""
    tables = _Tables(results, standings, replays)
    return _TEMPLATES.get_template("page.html.jinja").render(
        language=current_language(),
        style="".join(sheet.read_text("utf-8") for sheet in _SHEETS),
        words=_words(results),
        ranking=[row.bot for row in standings],
        standings=tables.standings(),
        refusals=[x for x in results.entrants if x.refusal],
        entries=entry_table(results.entrants),
        idle=results.describe_idle(),
        stakes=results.stakes.describe(),
        forfeits=list(tables.forfeits()),
        result_against=tables.result_against,
        conditions=_conditions(results),
        pairs=tables.pairs(),
    )


def _words(results: Results) -> dict[str, str | tuple[str, ...]]:
    return {
        "title": _("{game} tournament").format(game=_(registry.spec(results.game.name).title)),
        "standings": _("Standings"),
        "about_ratings": _(
            "Ratings average {mean}, and a lead of 200 means scoring about three games in four. "
            "Where two bots' 95% intervals overlap much, their order may be luck."
        ).format(mean=MEAN_RATING),
        "standings_heads": (
            *(_("Bot"), _("Rank"), _("Rating"), _("95% interval")),
            *(_("Won"), _("Tied"), _("Lost"), _("Forfeits"), pgettext("a bot's", "Log")),
        ),
        "built_in": _("built in"),
        "not_entered": _("Not entered"),
        "refusals_heads": (_("File"), _("Cause")),
        "submissions": _("Submissions"),
        "forfeits": _("Forfeits"),
        "forfeits_heads": (_("Bot"), _("Cause"), _("Games"), _("Example")),
        "no_forfeits": _("None."),
        "cross_table": _("Cross table"),
        "about_cross_table": _(
            "Each row's points against each column: 1 for a win, and ½ for a tie."
        ),
        "cross_table_heads": (_("Bot"),),
        "conditions": _("Conditions"),
        "games": _("Games"),
        "about_games": _(
            "Each result is the first bot's. A boxed one opens its replay. The others open the "
            "record, which facedown replay shows, as does the viewer of any Facedown server."
        ),
        "games_heads": (_("Pair"), _("Results")),
    }


def _conditions(results: Results) -> list[str]:
    return [
        _("Rules: {rules}.").format(rules=variant(results.game)),
        _("Games for each pair: {games}. Seed: {seed}.").format(
            games=results.games_a_pair, seed=results.seed
        ),
        *results.limits.describe(),
        *results.support,
    ]


class _Link(NamedTuple):
    path: str  # Relative to the page.
    text: str
    is_replay: bool = False

    @property
    def url(self) -> str:
        return quote(self.path, errors="replace")


class _Tables:
    """Computes the rows of the page's tables. Bots always appear in the order of the standings."""

    def __init__(
        self, results: Results, standings: Sequence[Standing], replays: Mapping[Outcome, str]
    ) -> None:
        self._results = results
        self._standings = standings
        self._replays = replays
        self._places = {standing.bot: place for place, standing in enumerate(standings)}
        self._pairs: defaultdict[tuple[str, str], list[Outcome]] = defaultdict(list)
        for game in results.outcomes:
            self._pairs[self._pair(*game.players)].append(game)

    def standings(self) -> Iterator[tuple[Standing, bool, str, str, _Link | None]]:
        """Each row, whether its bot is built in, its interval in words and as CSS, and its log."""
        entrants = {entrant.name: entrant for entrant in self._results.entrants}
        least = min(x.low for x in self._standings)
        span = max(x.high for x in self._standings) - least or 1
        for row in self._standings:
            entrant = entrants[row.bot]
            interval = _("{low} to {high}").format(low=row.low, high=row.high)
            marks = {"low": row.low, "at": row.rating, "high": row.high}
            bar = ";".join(f"--{name}:{(x - least) / span:.1%}" for name, x in marks.items())
            log = _Link(entrant.log, pgettext("a bot's", "Log")) if entrant.log else None
            yield row, entrant.built_in, interval, bar, log

    def forfeits(self) -> Iterator[tuple[str, str, int, _Link]]:
        """Each bot's commonest causes, with their numbers of games and an example."""
        causes: defaultdict[str, dict[str, list[Outcome]]] = defaultdict(dict)
        for game in self._results.outcomes:
            if fault := game.forfeit:
                causes[game.players[fault.seat]].setdefault(fault.cause, []).append(game)
        for name in sorted(causes, key=self._places.__getitem__):
            commonest = sorted(causes[name].items(), key=lambda item: -len(item[1]))
            if rest := [game for _cause, games in commonest[_CAUSES_SHOWN:] for game in games]:
                commonest[_CAUSES_SHOWN:] = [(_("Other causes, which the records give."), rest)]
            for cause, games in commonest:
                example = next((game for game in games if game in self._replays), games[0])
                kind = _("Replay") if example in self._replays else _("Record")
                yield name, cause, len(games), self._link(example, kind)

    def result_against(self, name: str, rival: str) -> tuple[str, str, str]:
        """A cell of the cross table: the points, their share of the games, and the pair's id."""
        games = self._pairs[self._pair(name, rival)]
        points = sum(_score(game, name) for game in games)
        return self._format(points), f"{points / len(games):.2f}", self._anchor(name, rival)

    def pairs(self) -> Iterator[tuple[str, str, list[_Link]]]:
        """Each pair's id, its title and a link to each of its games."""
        for pair in sorted(self._pairs, key=lambda pair: [self._places[x] for x in pair]):
            title = _("{first} against {second}").format(first=pair[0], second=pair[1])
            games = [self._link(x, self._format(_score(x, pair[0]))) for x in self._pairs[pair]]
            yield self._anchor(*pair), title, games

    def _pair(self, one: str, another: str) -> tuple[str, str]:
        """The two names, with the better placed first."""
        return (one, another) if self._places[one] < self._places[another] else (another, one)

    def _anchor(self, one: str, another: str) -> str:
        return "pair-" + "-".join(str(self._places[x] + 1) for x in self._pair(one, another))

    def _link(self, game: Outcome, text: str) -> _Link:
        return _Link(self._replays.get(game, game.record), text, game in self._replays)

    def _format(self, points: float) -> str:
        if self._results.stakes.differ:
            return format_number(points, ".2f")
        return f"{int(points) or ''}½" if points % 1 else str(int(points))


def _score(game: Outcome, name: str) -> float:
    return game.score(game.players.index(name))
