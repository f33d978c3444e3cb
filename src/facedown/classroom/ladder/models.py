"""The SQL for ladders."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from sqlalchemy import Connection, bindparam, delete, insert, or_, select, update

from facedown import jsonl
from facedown.classroom.assignments.models import Assignment
from facedown.classroom.homework.schema import versions
from facedown.classroom.homework.versions import counting, lock
from facedown.classroom.ladder.schema import bots, games, ladders, pairs
from facedown.classroom.ladder.schemas import BotOutput
from facedown.classroom.schema import members
from facedown.db.database import rows_of
from facedown.db.writer import Transaction
from facedown.engine.turn import Seat

if TYPE_CHECKING:
    from facedown.classroom.ladder.rounds import Round

GAMES_KEPT = 20  # For each student's bot.
# Seconds after the deadline, so that the bots of its last minutes find their places too.
OVERTIME = 24 * 60 * 60


class Settings(NamedTuple):
    nicknames: bool = True  # A rating tells classmates roughly a student's grade.
    settled: bool = True


class Standing(NamedTuple):
    """What a fit says about one bot."""

    rating: int | None
    margin: int | None
    wins: int
    ties: int
    losses: int


class LadderBot(NamedTuple):
    """A row of `schema.bots`, and then what its version adds. A level has no version."""

    id: str
    standing_id: str
    agent: str | None
    previous: int | None
    rounds: int
    seconds: float
    slow: bool
    player_id: str | None
    number: int | None
    locale: str | None
    scores: str | None
    standing: Standing


class Pair(NamedTuple):
    """A row of `schema.pairs`."""

    first_id: str
    second_id: str
    rounds: int
    points: float
    shared: float
    wins: int
    losses: int


class Game(NamedTuple):
    """A row of `schema.games`, without its long texts."""

    id: str
    first_id: str
    second_id: str
    finished: float
    winner: Seat | None
    forfeit: bool


class StoredGame(NamedTuple):
    game: Game
    record: str
    outputs: list[BotOutput]


def is_open(assignment: Assignment, now: float, *, archived: bool) -> bool:
    return not archived and now < assignment.deadline + OVERTIME


def settings(connection: Connection, assignment_id: str) -> Settings:
    row = connection.execute(rows_of(ladders, Settings, assignment_id=assignment_id)).first()
    return Settings() if row is None else Settings._make(row)


def change(transaction: Transaction, assignment_id: str, **values: bool) -> None:
    if lock(transaction, assignment_id):
        new = transaction.insert(ladders).values(Settings()._asdict() | values)
        new = new.values(assignment_id=assignment_id)
        transaction.execute(
            new.on_conflict_do_update(index_elements=["assignment_id"], set_=values)
        )


def bots_of(connection: Connection, assignment: Assignment) -> list[LadderBot]:
    """A student who has left the class keeps their rows, and is only left out here."""
    in_class = select(members.c.player_id).filter_by(class_id=assignment.class_id)
    wanted = (
        select(
            *bots.c["id", "standing_id", "agent", "previous", "rounds", "seconds", "slow"],
            *versions.c["player_id", "number", "locale", "scores"],
            *bots.c[Standing._fields],
        )
        .outerjoin_from(bots, versions, bots.c.version_id == versions.c.id)
        .where(bots.c.assignment_id == assignment.id)
        .where(bots.c.agent.is_not(None) | versions.c.player_id.in_(in_class))
        .order_by(bots.c.id)
    )
    split = -len(Standing._fields)
    rows = connection.execute(wanted)
    return [LadderBot._make((*row[:split], Standing._make(row[split:]))) for row in rows]


def pairs_of(connection: Connection, assignment_id: str) -> list[Pair]:
    own = select(bots.c.id).filter_by(assignment_id=assignment_id)
    wanted = rows_of(pairs, Pair).where(pairs.c.first_id.in_(own))
    return list(map(Pair._make, connection.execute(wanted)))


def games_of(
    connection: Connection, assignment_id: str, most: int | None, bot_id: str | None = None
) -> list[Game]:
    """The latest first."""
    wanted = rows_of(games, Game, assignment_id=assignment_id)
    if bot_id is not None:
        wanted = wanted.where(or_(games.c.first_id == bot_id, games.c.second_id == bot_id))
    latest = wanted.order_by(games.c.finished.desc(), games.c.id).limit(most)
    return list(map(Game._make, connection.execute(latest)))


def find_game(connection: Connection, assignment_id: str, id: str) -> StoredGame | None:
    wanted = rows_of(games, Game, assignment_id=assignment_id, id=id)
    wanted = wanted.add_columns(games.c.record, games.c.outputs)
    # Some databases answer a NUL in a query with an error.
    if not id.isprintable() or (row := connection.execute(wanted).first()) is None:
        return None
    return StoredGame(Game._make(row[:-2]), row.record, jsonl.load(row.outputs)["seats"])


def enter(transaction: Transaction, assignment_id: str, levels: Sequence[str]) -> None:
    """Puts in the levels and the versions that count. A replaced version's games go with it."""
    if not lock(transaction, assignment_id):
        return
    entered = (
        select(*bots.c["id", "standing_id", "rating"], *versions.c["player_id", "counts"])
        .outerjoin_from(bots, versions, bots.c.version_id == versions.c.id)
        .where(bots.c.assignment_id == assignment_id)
    )
    rows = transaction.execute(entered).all()
    replaced = [row for row in rows if row.counts is False]
    inherited = {
        x.player_id: {"standing_id": x.standing_id, "previous": x.rating} for x in replaced
    }
    blank = dict.fromkeys(["version_id", "agent", "previous"])
    wanted = [blank | {"id": f"{assignment_id}/{x}", "standing_id": x, "agent": x} for x in levels]
    for version in transaction.execute(counting(assignment_id)):
        ids = dict.fromkeys(["id", "standing_id", "version_id"], version.id)
        wanted.append(blank | ids | inherited.get(version.player_id, {}))
    known = {row.id for row in rows}
    if new := [row for row in wanted if row["id"] not in known]:
        transaction.execute(insert(bots).values(assignment_id=assignment_id, slow=False), new)
    if replaced:
        transaction.execute(delete(bots).where(bots.c.id.in_([row.id for row in replaced])))


def save_round(
    transaction: Transaction,
    assignment_id: str,
    ids: Sequence[str],
    played: "Round",
    now: float,
    new_id: Callable[[], str],
) -> None:
    """It is dropped if either bot has left the ladder meanwhile."""
    lock(transaction, assignment_id)
    present = 0
    for id, seconds, slow in zip(ids, played.seconds, played.slow, strict=True):
        charged = update(bots).filter_by(id=id)
        charged = charged.values(rounds=bots.c.rounds + 1, seconds=bots.c.seconds + seconds)
        present += transaction.execute(charged.values(slow=True) if slow else charged).rowcount
    if present < len(ids) or not played.games:
        return
    sums = {
        "rounds": 1,
        "points": played.score,
        "shared": played.score * (1 - played.score),
        "wins": sum(x.winner == seat for seat, x in enumerate(played.games)),
        "losses": sum(x.winner == 1 - seat for seat, x in enumerate(played.games)),
    }
    new = transaction.insert(pairs).values(first_id=ids[0], second_id=ids[1], **sums)
    added = {name: pairs.c[name] + value for name, value in sums.items()}
    transaction.execute(new.on_conflict_do_update(index_elements=pairs.primary_key, set_=added))
    rows = [
        {
            "id": new_id(),
            "first_id": ids[seat],
            "second_id": ids[1 - seat],
            "winner": game.winner,
            "forfeit": any(output["cause"] is not None for output in game.outputs),
            "record": game.record,
            "outputs": jsonl.dump({"seats": game.outputs}),
        }
        for seat, game in enumerate(played.games)
    ]
    transaction.execute(insert(games).values(assignment_id=assignment_id, finished=now), rows)


def old_games(connection: Connection, assignment_id: str) -> list[str]:
    """Those that are not among the latest of any student's bot."""
    of_students = select(bots.c.id).filter_by(assignment_id=assignment_id, agent=None)
    room = Counter(dict.fromkeys(connection.scalars(of_students), GAMES_KEPT))
    old = []
    for game in games_of(connection, assignment_id, None):
        if room[game.first_id] <= 0 and room[game.second_id] <= 0:
            old.append(game.id)
        room.subtract([game.first_id, game.second_id])
    return old


def save_fit(
    transaction: Transaction,
    assignment_id: str,
    changed: Mapping[str, Standing],
    old_game_ids: Sequence[str],
    *,
    settled: bool,
) -> None:
    change(transaction, assignment_id, settled=settled)
    if changed:
        rows = [standing._asdict() | {"bot": id} for id, standing in changed.items()]
        transaction.execute(update(bots).where(bots.c.id == bindparam("bot")), rows)
    transaction.execute(delete(games).where(games.c.id.in_(old_game_ids)))
