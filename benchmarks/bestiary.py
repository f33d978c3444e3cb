"""What a bestiary of 10,000 costs, beside one of 10. Times are CPU time.

./dev bench bestiary
"""

import time
from collections.abc import Callable
from functools import partial
from random import Random

from facedown import jsonl, registry, spreadsheets
from facedown.coach.advice import hint
from facedown.engine.list_game import list_options
from facedown.engine.match import Match
from facedown.engine.presenter import ViewContext
from facedown.engine.replay import replay
from facedown.games.arena.game import Arena
from facedown.games.arena.own_bestiary import MOST_ADVERSARIES


def invent(count: int) -> list[list[str]]:
    rng = Random(count)
    ranges = ((1, 5), (20, 90), (6, 30), (2, 8), (2, 6))
    rows = [[f"Creature {n}", *(str(rng.randint(*x)) for x in ranges)] for n in range(count)]
    return [["name", "level", "points", "life", "attack", "defence"], *rows]


def seconds(work: Callable[[], object], times: int = 1) -> float:
    start = time.process_time()
    for _ in range(times):
        work()
    return (time.process_time() - start) / times


def measure(count: int) -> dict[str, float]:
    read, rng, rows = list_options(Arena.schema)["bestiary"].from_sheet, Random(1), invent(count)
    csv, xlsx = spreadsheets.as_csv(rows), spreadsheets.as_xlsx(rows)
    game = Arena({"bestiary": read(csv)})
    match = Match(game, luck=rng)
    find = partial(match.read, 0, f"CREATURE {count - 1}")
    context = ViewContext(game, 0, match.view(0), ("", ""), (0,))
    expert = registry.expert("arena")
    expert.prepare(game)
    found = {
        "read a CSV file": seconds(lambda: read(csv)),
        "read a workbook": seconds(lambda: read(xlsx)),
        "find the first name": seconds(find),
        "find any later name": seconds(find, 1000),
        "draw an adversary": seconds(lambda: match.fork().play(0, "fight"), 20),
        "write a turn line": seconds(lambda: jsonl.dump(match.turn_for(0, rng).to_json()), 100),
        "the expert's first call": seconds(lambda: expert(match.turn_for(0, rng))),
        "the coach's first hint": seconds(lambda: hint(context, rng)),
    }
    while match.to_move:
        match.ask(match.to_move[0], registry.agent("arena", "classic"), rng)
    record = match.record.text().encode()
    return found | {
        "write the record": seconds(match.record.text, 5),
        "replay the record": seconds(lambda: replay(record, registry.open_game, source="")),
    }


def main() -> None:
    few, many = measure(10), measure(MOST_ADVERSARIES)
    print(f"{'milliseconds':26}{10:>10}{MOST_ADVERSARIES:>10}")
    for what in few:
        print(f"{what:26}{few[what] * 1000:10.3f}{many[what] * 1000:10.3f}")


if __name__ == "__main__":
    main()
