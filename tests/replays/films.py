"""Films as the viewer reads them."""

from facedown import registry
from facedown.engine.record import Record


def unpack(packed):
    built = []
    for value in packed["values"]:
        if isinstance(value, list):
            built.append([built[place] for place in value])
        elif isinstance(value, dict):
            built.append({key: built[place] for key, place in value.items()})
        else:
            built.append(value)
    return built[-1]


def record_of(game, options, *entries, players=("Ada", "Bo")):
    return Record(registry.open_game(game, options), players, list(entries))
