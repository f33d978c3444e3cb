"""The report's page. It has no script, and links only to files beside it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from xml.etree.ElementTree import Element, tostring

from facedown import catalog
from facedown.coach.progress import variant
from facedown.i18n import _, current_language, pgettext
from facedown.replays.export import WEB
from facedown.tournaments.markup import Child, file_link, row, table, tag
from facedown.tournaments.ratings import MEAN_RATING
from facedown.tournaments.results import Outcome, Results, entry_table
from facedown.tournaments.standings import Standing

_SHEETS = (WEB / "styles" / "theme.css", Path(__file__).with_name("page.css"))
_POLICY = "default-src 'none'; style-src 'unsafe-inline'"
_CAUSES_SHOWN = 5  # For each bot. One that prints rubbish has a new cause in every game.


def page(results: Results, standings: Sequence[Standing], replays: Mapping[Outcome, str]) -> str:
    title = _("{game} tournament").format(game=_(catalog.listing(results.game.name).title))
    parts = _Parts(results, standings, replays)
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", http_equiv="Content-Security-Policy", content=_POLICY),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("title", title),
        tag("style", *(sheet.read_text("utf-8") for sheet in _SHEETS)),
    )
    main = tag(
        "main",
        tag("h1", title),
        *parts.standings(),
        *parts.refusals(),
        *parts.entries(),
        *parts.forfeits(),
        *parts.cross_table(),
        *parts.conditions(),
        *parts.games(),
    )
    whole = tag("html", head, tag("body", main), lang=current_language())
    return f"<!doctype html>\n{tostring(whole, 'unicode', 'html')}\n"


class _Parts:
    def __init__(
        self, results: Results, standings: Sequence[Standing], replays: Mapping[Outcome, str]
    ) -> None:
        self._results = results
        self._standings = standings
        self._replays = replays
        self._entrants = {entrant.name: entrant for entrant in results.entrants}
        self._places = {standing.bot: place for place, standing in enumerate(standings)}
        self._pairs: defaultdict[tuple[str, str], list[Outcome]] = defaultdict(list)
        for game in results.outcomes:
            self._pairs[self._pair(*game.players)].append(game)

    def standings(self) -> Iterator[Element]:
        yield tag("h2", _("Standings"))
        note = _(
            "Ratings average {mean}, and a lead of 200 means scoring about three games in four. "
            "Where two bots' 95% intervals overlap much, their order may be luck."
        )
        yield tag("p", note.format(mean=MEAN_RATING))
        heads = (_("Bot"), _("Rank"), _("Rating"), _("95% interval"), _("Won"), _("Tied"))
        rows = (
            row(
                self._name(x.bot),
                *(x.rank, tag("b", x.rating), self._interval(x)),
                *(x.wins, x.ties, x.losses, x.forfeits, self._log(x.bot)),
            )
            for x in self._standings
        )
        more = (_("Lost"), _("Forfeits"), pgettext("a bot's", "Log"))
        yield table(_("Standings"), (*heads, *more), rows, "standings")

    def refusals(self) -> Iterator[Element]:
        if rows := [
            row(x.submission or x.name, x.refusal) for x in self._entrants.values() if x.refusal
        ]:
            yield tag("h2", _("Not entered"))
            yield table(_("Not entered"), (_("File"), _("Cause")), rows, "causes")

    def entries(self) -> Iterator[Element]:
        if lines := entry_table(self._entrants.values()):
            yield tag("h2", _("Submissions"))
            yield table(_("Submissions"), lines[0], (row(*x) for x in lines[1:]), "entries")

    def forfeits(self) -> Iterator[Element]:
        causes: defaultdict[str, dict[str, list[Outcome]]] = defaultdict(dict)
        for game in self._results.outcomes:
            if fault := game.forfeit:
                causes[game.players[fault.seat]].setdefault(fault.cause, []).append(game)
        rows = []
        for name in sorted(causes, key=self._places.__getitem__):
            commonest = sorted(causes[name].items(), key=lambda item: -len(item[1]))
            if rest := [game for _cause, games in commonest[_CAUSES_SHOWN:] for game in games]:
                commonest[_CAUSES_SHOWN:] = [(_("Other causes, which the records give."), rest)]
            for cause, games in commonest:
                example = next((game for game in games if game in self._replays), games[0])
                kind = _("Replay") if example in self._replays else _("Record")
                rows.append(row(name, cause, len(games), self._game(example, kind)))
        yield tag("h2", _("Forfeits"))
        yield from (tag("p", sentence) for sentence in self._results.describe_idle())
        heads = (_("Bot"), _("Cause"), _("Games"), _("Example"))
        yield table(_("Forfeits"), heads, rows, "causes") if rows else tag("p", _("None."))

    def cross_table(self) -> Iterator[Element]:
        names = list(self._places)
        yield tag("h2", _("Cross table"))
        yield tag("p", _("Each row's points against each column: 1 for a win, and ½ for a tie."))
        heads = [tag("abbr", place, title=name) for place, name in enumerate(names, 1)]
        rows = (
            row(f"{place}. {name}", *(self._points(name, rival) for rival in names))
            for place, name in enumerate(names, 1)
        )
        yield table(_("Cross table"), (_("Bot"), *heads), rows, "cross")

    def conditions(self) -> Iterator[Element]:
        results = self._results
        sentences = (
            _("Rules: {rules}.").format(rules=variant(results.game)),
            _("Games for each pair: {games}. Seed: {seed}.").format(
                games=results.games_a_pair, seed=results.seed
            ),
            *results.limits.describe(),
            *results.support,
        )
        yield tag("h2", _("Conditions"))
        yield tag("ul", *(tag("li", sentence) for sentence in sentences))

    def games(self) -> Iterator[Element]:
        yield tag("h2", _("Games"))
        note = _(
            "Each result is the first bot's. A boxed one opens its replay. The others open the "
            "record, which facedown replay shows, as does the viewer of any Facedown server."
        )
        yield tag("p", note)
        rows = (
            row(
                _("{first} against {second}").format(first=pair[0], second=pair[1]),
                tag("td", *(self._game(x, _half(_score(x, pair[0]))) for x in self._pairs[pair])),
                id=self._anchor(*pair),
            )
            for pair in sorted(self._pairs, key=lambda pair: [self._places[x] for x in pair])
        )
        yield table(_("Games"), (_("Pair"), _("Results")), rows, "games")

    def _pair(self, one: str, another: str) -> tuple[str, str]:
        """With the better placed first."""
        return (one, another) if self._places[one] < self._places[another] else (another, one)

    def _anchor(self, one: str, another: str) -> str:
        return "pair-" + "-".join(str(self._places[x] + 1) for x in self._pair(one, another))

    def _name(self, name: str) -> Child:
        built_in = self._entrants[name].built_in
        return tag("span", name, " ", tag("small", _("built in"))) if built_in else name

    def _log(self, name: str) -> Child:
        log = self._entrants[name].log
        return file_link(log, pgettext("a bot's", "Log")) if log else ""

    def _game(self, game: Outcome, text: str) -> Element:
        if game in self._replays:
            return file_link(self._replays[game], text, class_="replay")
        return file_link(game.record, text)

    def _interval(self, standing: Standing) -> Element:
        least = min(x.low for x in self._standings)
        span = max(x.high for x in self._standings) - least or 1
        ends = zip(
            ("low", "at", "high"), (standing.low, standing.rating, standing.high), strict=True
        )
        style = ";".join(f"--{name}:{(value - least) / span:.1%}" for name, value in ends)
        words = _("{low} to {high}").format(low=standing.low, high=standing.high)
        return tag("span", tag("i", style=style), words, class_="interval")

    def _points(self, name: str, rival: str) -> Element:
        if name == rival:
            return tag("td", class_="self")
        games = self._pairs[self._pair(name, rival)]
        points = sum(_score(game, name) for game in games)
        link = tag("a", _half(points), href=f"#{self._anchor(name, rival)}")
        return tag("td", link, style=f"--share:{points / len(games):.2f}")


def _score(game: Outcome, name: str) -> float:
    return game.score(game.players.index(name))


def _half(points: float) -> str:
    return f"{int(points) or ''}½" if points % 1 else str(int(points))
