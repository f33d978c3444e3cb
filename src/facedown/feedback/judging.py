"""Turns a bot's games into feedback. The work is bounded, however many games there are."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace
from random import Random
from typing import TypeVar

from facedown import jsonl, registry
from facedown.bots.series_report import Judged, Sample, mean_loss
from facedown.coach.grades import FAULTS
from facedown.coach.move_context import move_contexts
from facedown.coach.review import graded
from facedown.coach.schemas import GradedMove
from facedown.engine.expert import Unsolvable
from facedown.engine.record import Ending, Move, Record, entry_from_json
from facedown.engine.replay import excerpt
from facedown.engine.turn import Seat, other
from facedown.feedback.schemas import (
    BotGame,
    Cause,
    CostlyMove,
    Feedback,
    Kind,
    Loss,
    LostGame,
    read_record,
)
from facedown.i18n import current_language
from facedown.replays.film import cut, played_through

FORMAT = 1

_MOST_VERDICTS = 400  # For the sample, and again for the replays. A slow coach gives fewer.
_MOST_ENTRIES = 3000  # In the games that are sampled, as each must be played through.
_LONGEST_REPLAY = 2000  # Entries.
_COSTLIEST, _OF_ONE_KIND = 6, 3
_KINDS = _CAUSES = 5
_LOSSES, _FORFEITS = 3, 2  # Replays.

Item = TypeVar("Item")


def judge_games(games: Sequence[BotGame]) -> Feedback:
    """Judge a sample of the bot's moves. The same games always give the same feedback."""
    order, rng = list(range(len(games))), Random(0)
    rng.shuffle(order)
    records, entries = list[Record](), 0
    while len(records) < len(games) and entries < _MOST_ENTRIES:
        records.append(_read(games[order[len(records)]]))
        entries += len(records[-1].entries)
    sample = Sample(_verdicts_for(records[0]) if records else 0, rng)
    for at, record in zip(order, records, strict=False):
        sample.add(record, games[at].seat)
    sample.judge(lambda done, total: None)
    return summarise(games, [x._replace(game=order[x.game]) for x in sample.judged])


def summarise(games: Sequence[BotGame], sample: Sequence[Judged]) -> Feedback:
    """The feedback from a sample of moves that is judged already, and which may be empty."""
    forfeits: defaultdict[str, list[int]] = defaultdict(list)
    for at, game in enumerate(games):
        if ending := _forfeit(game):
            forfeits[ending.why].append(at)
    causes = sorted(forfeits.items(), key=lambda item: -len(item[1]))[:_CAUSES]
    faults = _mistakes(sample)
    examples = [found[0] for _why, found in causes]
    replays = _replays(games, _worth_watching(games, faults, examples), judging=bool(sample))
    seen = _mistakes(Judged(x["number"] - 1, move) for x in replays for move in x["faults"])
    return {
        "format": FORMAT,
        "language": current_language(),
        "games": len(games),
        "losses": sum(not game.score for game in games),
        "forfeits": sum(map(len, forfeits.values())),
        "causes": [_cause(why, len(found), games[found[0]]) for why, found in causes],
        "loss": _sample_loss(sample),
        "grades": dict(Counter(str(each.move["grade"]) for each in sample)),
        "kinds": _kinds([each.move for each in faults]),
        "costliest": [_costly(games[x.game], x) for x in _costliest([*seen, *faults])],
        "replays": replays,
    }


def in_current_language(feedback: Feedback) -> Feedback:
    """The coach's sentences are stored, so for another language it judges those moves again."""
    if feedback["language"] == current_language():
        return feedback

    def again(shown: CostlyMove | LostGame) -> list[GradedMove]:
        steps = {move["step"] for move in shown["faults"]}
        return _judge(read_record(shown["record"]), shown["seat"], steps.__contains__)

    return feedback | {
        "language": current_language(),
        "costliest": [x | {"faults": again(x)} for x in feedback["costliest"]],
        "replays": [x | {"faults": _without_pictures(again(x))} for x in feedback["replays"]],
    }


def _sample_loss(sample: Sequence[Judged]) -> Loss | None:
    if (found := mean_loss(sample)) is None:
        return None
    mean, margin, moves, exact = found
    total = sum(each.move["loss"] or 0 for each in sample)
    return {"mean": mean, "margin": margin, "moves": moves, "exact": exact, "total": total}


def _read(game: BotGame) -> Record:
    return excerpt(read_record(game.record))


def _verdicts_for(record: Record) -> int:
    """How many moves may be judged: none if the game has no coach, or is too large for one."""
    if not registry.has_coach(record.game.name):
        return 0
    try:
        return min(registry.coach(record.game).quick_verdicts, _MOST_VERDICTS)
    except Unsolvable:
        return 0


def _judge(record: Record, seat: Seat, is_wanted: Callable[[int], bool]) -> list[GradedMove]:
    """The seat's moves at the wanted steps. Luck is left out, as no bot can improve on it."""
    wanted = (x for x in move_contexts(record) if x.seat == seat and is_wanted(x.step))
    return [graded(registry.coach(record.game), replace(x, after=None)) for x in wanted]


def _without_pictures(moves: Iterable[GradedMove]) -> list[GradedMove]:
    """A replay has many verdicts, and their pictures would be most of the feedback's size."""
    return [move | {"picture": None} for move in moves]


def _varied(items: Iterable[Item], sort: Callable[[Item], Hashable], most: int) -> list[Item]:
    """The first item of each sort, then the second of each, and so on up to `most` of each."""
    met, ranked = Counter[Hashable](), []
    for item in items:
        met[key := sort(item)] += 1
        ranked.append((met[key], item))
    return [item for rank, item in sorted(ranked, key=lambda x: x[0]) if rank <= most]


def _mistakes(judged: Iterable[Judged]) -> list[Judged]:
    return [each for each in judged if each.move["grade"] in FAULTS]


def _loss(judged: Judged) -> float:
    return judged.move["loss"] or 0


def _costliest(faults: Sequence[Judged]) -> list[Judged]:
    # A bot that meets a position again makes the same mistake, and one example of it is enough.
    distinct = {(x.move["move"], x.move["why"], x.move["loss"]): x for x in reversed(faults)}
    worst = sorted(distinct.values(), key=_loss, reverse=True)
    chosen = _varied(worst, lambda x: x.move["kind"], _OF_ONE_KIND)[:_COSTLIEST]
    return sorted(chosen, key=_loss, reverse=True)


def _costly(game: BotGame, judged: Judged) -> CostlyMove:
    step = judged.move["step"]
    record = cut(_read(game), step)
    return {
        "number": judged.game + 1,
        "record": record.text(),
        "seat": game.seat,
        "faults": _judge(record, game.seat, step.__eq__),
        "turn_line": _turn_line(cut(record, step - 1), game.seat) or "",
        "log": game.logs.get(step, ""),
    }


def _kinds(faults: Sequence[GradedMove]) -> list[Kind]:
    losses: defaultdict[str, list[float]] = defaultdict(list)
    for move in faults:
        losses[str(move["kind"])].append(move["loss"] or 0)
    kinds = [Kind(id=kind, count=len(each), loss=sum(each)) for kind, each in losses.items()]
    return sorted(kinds, key=lambda x: (x["count"], x["loss"]), reverse=True)[:_KINDS]


def _forfeit(game: BotGame) -> Ending | None:
    """The bot's own. Only the last line is read, as this is asked of every game."""
    last = jsonl.load(game.record.removesuffix("\n").rpartition("\n")[2])
    ending = entry_from_json(last) if "end" in last else None
    return ending if isinstance(ending, Ending) and ending.seat == game.seat else None


def _cause(why: str, count: int, game: BotGame) -> Cause:
    record = _read(game)
    moves = sum(isinstance(entry, Move) for entry in record.entries)
    turn_line = _turn_line(cut(record, moves), game.seat)
    return {"why": why, "count": count, "turn_line": turn_line, "log": game.logs.get(moves + 1, "")}


def _turn_line(record: Record, seat: Seat) -> str | None:
    """What the seat is sent at the end of the record, if it is to move there."""
    match = played_through(record)
    return jsonl.dump(match.turn_for(seat, Random()).to_json()) if seat in match.to_move else None


def _worth_watching(
    games: Sequence[BotGame], faults: Sequence[Judged], forfeits: Sequence[int]
) -> list[int]:
    """Losses to different opponents, those with a known mistake first, and then some forfeits."""
    worst = {each.game: _loss(each) for each in sorted(faults, key=_loss)}
    headers = {
        at: game.record.partition("\n")[0]
        for at, game in enumerate(games)
        if not game.score and 2 < game.record.count("\n") <= _LONGEST_REPLAY
    }
    rivals = {at: jsonl.load(x)["players"][other(games[at].seat)] for at, x in headers.items()}
    places = {rival: place for place, rival in enumerate(dict.fromkeys(rivals.values()))}
    lost = [at for at in rivals if not _forfeit(games[at])]
    lost.sort(key=lambda at: (places[rivals[at]], -worst.get(at, 0)))
    chosen = sorted(_varied(lost, rivals.__getitem__, _LOSSES), key=lambda at: at not in worst)
    return chosen[:_LOSSES] + [at for at in forfeits if at in rivals][:_FORFEITS]


def _replays(games: Sequence[BotGame], chosen: Sequence[int], *, judging: bool) -> list[LostGame]:
    """Every move of the bot's is judged, until the coach's share of verdicts is spent."""
    replays: list[LostGame] = []
    spent = 0
    for at in chosen:
        game, record = games[at], _read(games[at])
        moves = (entry for entry in record.entries if isinstance(entry, Move))
        steps = [step for step, move in enumerate(moves, 1) if move.seat == game.seat]
        # A game is decided by its last moves more often than by its first.
        wanted = set(steps[::-1][: _verdicts_for(record) - spent]) if judging else set()
        verdicts = _judge(record, game.seat, wanted.__contains__) if wanted else []
        spent += len(verdicts)
        replays.append(
            {
                "number": at + 1,
                "record": record.text(),
                "seat": game.seat,
                "faults": _without_pictures(x for x in verdicts if x["loss"]),
                "best": [x["step"] for x in verdicts if x["loss"] == 0],
                "logs": {str(step): text for step, text in game.logs.items()},
            }
        )
    return replays
