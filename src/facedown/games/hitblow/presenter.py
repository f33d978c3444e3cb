"""Hit & Blow in words, and on a terminal."""

from facedown.games.hitblow import notation
from facedown.games.hitblow.game import Answered, HitAndBlow, Style, View
from facedown.games.hitblow.rules import GUESSER, SETTER, Code
from facedown.kit import SEATS, Line, Presenter, Seat, Span, ViewContext, other
from facedown.kit.text import N_, W_, _, best_spelling, labelled, ngettext

BLOW_APART = W_("blow")  # The display setting under which Blow leaves the Hits out.

# The same shapes and colours as on the browser's board.
_PEGS = {
    "1": ("●", "red"),
    "2": ("■", "blue"),
    "3": ("▲", "green"),
    "4": ("◆", "yellow"),
    "5": ("★", "magenta"),
    "6": ("⬢", "dark_orange"),
    "7": ("✚", "cyan"),
    "8": ("♥", "hot_pink"),
    "9": ("▼", "orange4"),
    "0": ("⬟", "grey62"),
}
_ANSWER_RULES: dict[Style, str] = {
    "hitblow": N_(
        "Each guess is answered with two numbers. Hit counts the digits in the right place. Blow "
        "counts the digits that are in the secret, Hits included. If you know Blow without the "
        "Hits, a display setting switches to that count."
    ),
    "bulls": N_(
        "Each guess is answered with a bull for each digit in the right place, and a cow for "
        "each digit that belongs in another place."
    ),
    "mastermind": N_(
        "Each guess is answered with a black peg for each colour in the right place, and a white "
        "peg for each colour that belongs in another place. Their order tells you nothing."
    ),
}
# News is also read in the browser, which keeps its own Blow setting, so it never says "Blow".
_ANSWER_NEWS: dict[Style, str] = {
    "hitblow": N_("In the right place: {hits}. In a wrong place: {near}."),
    "bulls": N_("Bulls: {hits}. Cows: {near}."),
    "mastermind": N_("Black pegs: {hits}. White pegs: {near}."),
}

HitAndBlowContext = ViewContext[HitAndBlow, View]


class HitAndBlowPresenter(Presenter[HitAndBlow, View]):
    """Turns a view into sentences and terminal lines."""

    def rules(self, game: HitAndBlow) -> list[str]:
        return [_aim(game), *_code_rules(game), _(_ANSWER_RULES[game.style]), _ending(game)]

    def settings(self, game: HitAndBlow) -> dict[str, str]:
        if game.style != "hitblow":
            return {}
        return {BLOW_APART: _("switch between counting Blow with and without the Hits")}

    def news(self, context: HitAndBlowContext) -> list[str]:
        view = context.view
        latest = max(view["made"])
        if latest == 0:
            return [_tell_secret(context, seat) for seat in SEATS if view["ready"][seat]]
        movers = (seat for seat in SEATS if view["made"][seat] == latest)
        told = [sentence for seat in movers for sentence in _tell_guess(context, seat)]
        return [*told, *_tell_ending(context)]

    def prompt(self, context: HitAndBlowContext) -> str:
        if context.view["phase"] == "set":
            return _("Choose your secret code")
        number = len(context.view["guesses"]) + 1
        return _("Make guess {number} of {tries}").format(number=number, tries=context.game.tries)

    def typing_help(self, context: HitAndBlowContext) -> list[str]:
        codes = context.game.codes
        code = ngettext(
            "A code of {count} digit from {first} to {last}, such as {example}.",
            "A code of {count} digits from {first} to {last}, such as {example}.",
            codes.length,
        )
        return [
            code.format(
                count=codes.length, example=notation.example(codes), **notation.ends(codes)
            ),
            _("Spaces or commas may stand between the digits. A refused code costs no try."),
        ]

    def draw(self, context: HitAndBlowContext) -> list[Line]:
        if context.view["phase"] == "set":
            return _key(context)
        side = context.seat or 0
        guessers = (other(side), side) if context.game.race else (GUESSER,)
        histories = [line for seat in guessers for line in (*_history(context, seat), [])]
        return [*histories, *_key(context), [Span(_legend(context), "dim")]]

    def describe(self, context: HitAndBlowContext, *, fully: bool) -> list[str]:
        view, game = context.view, context.game
        if view["phase"] == "set":
            return self.typing_help(context)[:1]
        side = context.seat or 0
        sentences = []
        for seat in (other(side), side) if game.race else (GUESSER,):
            sentences.append(_tries_left(context, seat))
            if secret := view["secrets"][other(seat)]:
                sentences.append(_("The secret is {code}.").format(code=" ".join(secret)))
            for guess in _guesses_of(context, seat) if fully else ():
                answer = _(_ANSWER_NEWS[game.style]).format(**guess)
                sentences.append(labelled(" ".join(guess["code"]), answer))
        return sentences

    def is_secret(self, context: HitAndBlowContext) -> bool:
        # A solo guesser knows nothing that the setter does not.
        has_a_secret = context.seat in (SEATS if context.game.race else (SETTER,))
        return has_a_secret and context.view["phase"] != "over"


def _aim(game: HitAndBlow) -> str:
    if game.race:
        return _(
            "Each player hides a secret code, and races to find the other's. In every round both "
            "guess once, and neither sees the other's guess until the round is over."
        )
    return _("One player hides a secret code, and the other tries to find it by guessing.")


def _code_rules(game: HitAndBlow) -> list[str]:
    codes = game.codes
    if game.style == "mastermind":
        shape = ngettext(
            "A code is {count} peg. Each colour has a shape, and a digit from {first} to {last}.",
            "A code is {count} pegs. Each colour has a shape, and a digit from {first} to {last}.",
            codes.length,
        )
    else:
        shape = ngettext(
            "A code is {count} digit from {first} to {last}, and may start with any of them.",
            "A code is {count} digits from {first} to {last}, and may start with any of them.",
            codes.length,
        )
    if codes.repeats:
        repeats = _("A code may repeat a symbol. Each symbol of the secret counts once at most.")
    else:
        repeats = _("Neither the secret nor a guess may repeat a symbol.")
    return [shape.format(count=codes.length, **notation.ends(codes)), repeats]


def _ending(game: HitAndBlow) -> str:
    if game.race:
        ending = ngettext(
            "The first to find the other's secret wins. It is a tie if both do in the same round, "
            "or if neither has after {count} round.",
            "The first to find the other's secret wins. It is a tie if both do in the same round, "
            "or if neither has after {count} rounds.",
            game.tries,
        )
    else:
        ending = ngettext(
            "The guesser wins by finding the secret within {count} try. Otherwise the setter wins.",
            "The guesser wins by finding the secret within {count} tries. Otherwise the setter "
            "wins.",
            game.tries,
        )
    return ending.format(count=game.tries)


def _guesses_of(context: HitAndBlowContext, seat: Seat) -> list[Answered]:
    return context.view["guesses"] if seat == (context.seat or 0) else context.view["other"]


def _tell_secret(context: HitAndBlowContext, seat: Seat) -> str:
    if seat == context.seat:
        return _("Your secret is set.")
    return _("{name} has set a secret.").format(name=context.names[seat])


def _tell_guess(context: HitAndBlowContext, seat: Seat) -> list[str]:
    name, made = context.names[seat], context.view["made"]
    # A race's answers are told together, once the round is complete.
    if context.game.race and made[seat] > made[other(seat)]:
        said = (
            _("You have made a guess.") if seat == context.seat else _("{name} has made a guess.")
        )
        return [said.format(name=name)]
    guess = _guesses_of(context, seat)[-1]
    if guess["hits"] == context.game.codes.length:
        found = _("You found {code}.") if seat == context.seat else _("{name} found {code}.")
        return [found.format(name=name, **guess)]
    guessed = _("You guessed {code}.") if seat == context.seat else _("{name} guessed {code}.")
    return [guessed.format(name=name, **guess), _(_ANSWER_NEWS[context.game.style]).format(**guess)]


def _tell_ending(context: HitAndBlowContext) -> list[str]:
    """Why the game is over, unless a lone find has said so or it was cut short."""
    game = context.game
    histories = [_guesses_of(context, seat) for seat in (SEATS if game.race else (GUESSER,))]
    if context.view["phase"] != "over" or len(set(map(len, histories))) > 1:
        return []
    finds = sum(guess["hits"] == game.codes.length for one in histories for guess in one)
    if finds == len(SEATS):
        return [_("Both secrets were found in the same round.")]
    if finds or len(histories[0]) < game.tries:
        return []
    if game.race:
        return [_("The tries ran out, and neither secret was found.")]
    return [_("The tries ran out, and the secret was not found.")]


def _tries_left(context: HitAndBlowContext, seat: Seat) -> str:
    left = context.game.tries - context.view["made"][seat]
    title = ngettext("{name}: {count} try left", "{name}: {count} tries left", left)
    return title.format(name=context.names[seat], count=left)


def _history(context: HitAndBlowContext, seat: Seat) -> list[Line]:
    view, game = context.view, context.game
    secret = view["secrets"][other(seat)] or "?" * game.codes.length
    return [
        [Span(_tries_left(context, seat), "cyan")],
        ["      ", *_code(secret, game.style), "    ", Span(_("the secret"), "dim")],
        *(
            [Span(f"  {number:>2}  ", "dim"), *_code(g["code"], game.style), *_answer(context, g)]
            for number, g in enumerate(_guesses_of(context, seat), 1)
        ),
    ]


def _code(code: Code, style: Style) -> list[Span]:
    if style != "mastermind":
        return [Span(f" {symbol}", "bold") for symbol in code]
    pegs = ((symbol, *_PEGS.get(symbol, (" ", ""))) for symbol in code)
    return [Span(f" {shape}{symbol}", f"bold {colour}".strip()) for symbol, shape, colour in pegs]


def _answer(context: HitAndBlowContext, guess: Answered) -> Line:
    hits, near = guess["hits"], guess["near"]
    if context.game.style == "mastermind":
        misses = context.game.codes.length - hits - near
        return ["    ", Span("● " * hits + "○ " * near, "bold"), Span("· " * misses, "dim")]
    if context.game.style == "bulls":
        first, second = _("Bulls {count}").format(count=hits), _("Cows {count}").format(count=near)
    else:
        blow = near if BLOW_APART in context.settings else hits + near
        first, second = _("Hit {count}").format(count=hits), _("Blow {count}").format(count=blow)
    return ["    ", Span(first, "green"), "  ", Span(second, "yellow")]


def _key(context: HitAndBlowContext) -> list[Line]:
    """The symbols to choose from. Pegs need it throughout, to say which digit types which."""
    game = context.game
    if game.style != "mastermind" and context.view["phase"] != "set":
        return []
    return [[Span(_("Symbols:"), "cyan"), *_code(game.codes.symbols, game.style)]]


def _legend(context: HitAndBlowContext) -> str:
    if context.game.style == "mastermind":
        return _("● black: right place. ○ white: wrong place.")
    if context.game.style == "bulls":
        return _("A bull is in the right place, and a cow in a wrong one.")
    word = best_spelling(BLOW_APART)
    if BLOW_APART in context.settings:
        return _("Blow leaves out the Hits. Type {word} to include them.").format(word=word)
    return _("Blow includes the Hits. Type {word} to leave them out.").format(word=word)
