"""A dealt game's actions as text, such as `play 6S QH AD`: as they are stored, and as the log tells of them."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from companion_app.storage.online_schemas import Entry
from daifugo import Card, InputError, Pass, Verdict, prime
from daifugo.cards import RANKS, Cards
from daifugo.dealt import Action, Bomb, Draw, Give, Move
from daifugo.prime.notation import parse_cards
from daifugo.text import excerpt
from daifugo.variant import Variant
from daifugo.variants import PRIME, VARIANTS, Play, Rules, variant_of

_MOST_DIGITS = 16  # finding the cards for more can take seconds, in a large hand with four jokers


def write_cards(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))


def write_play(play: Play) -> str:
    """With every suit, even where two decks make two cards alike."""
    if not isinstance(play, prime.Play):
        return str(play)
    words = (str(part.card or part.sign.replace("×", "*")) for part in PRIME.parts(play))
    return " ".join(words) + "".join(f"|X={value}" for value in play.jokers if not play.is_lone_joker)


def write_action(action: Action) -> tuple[str, str]:
    """Its kind, and the rest."""
    match action:
        case Draw():
            return "draw", ""
        case Pass():
            return "pass", ""
        case Give():
            return "give", write_cards(action.cards)
        case Bomb():
            return "bomb", " ".join(action.ranks)
    return "play", write_play(action)


def read_action(kind: str, text: str, variant: Variant) -> Action:
    match kind:
        case "draw":
            return Draw()
        case "pass":
            return Pass()
        case "give":
            return Give(parse_cards(text))
        case "bomb":
            return Bomb(_ranks(parse_cards(text)))
    play: Play = variant.parse(text)
    if isinstance(play, prime.Play) and play.in_digits and len("".join(play.spelled())) > _MOST_DIGITS:
        raise InputError("write a play of more than {limit} digits as its cards", limit=_MOST_DIGITS)
    return play


def _ranks(cards: Cards) -> str:
    if stray := next((card for card in cards if str(card) not in tuple(RANKS)), None):
        raise InputError("“{text}” is not a rank", text=excerpt(str(stray)))
    return "".join(map(str, cards))


@lru_cache(maxsize=1024)
def play_in(entry: Entry) -> Play:
    """Each new entry is read many times over, for its words in each language."""
    play: Play = VARIANTS[entry.game].parse(entry.text)
    return play


def entry_of(move: Move, names: Sequence[str], rules: Rules) -> Entry:
    """It is made from the move as a spectator sees it."""
    move, variant = move.seen_from(None), variant_of(rules)
    (kind, text), ruling = write_action(move.action), move.ruling
    return Entry(
        kind,
        names[move.seat],
        seat=move.seat,
        text=text if move.receiver is None else names[move.receiver],
        count=move.count,
        game=variant.name,
        verdict=ruling.verdict.value,
        reason=ruling.reason.value if ruling.reason else "",
        value="" if ruling.value is None else str(ruling.value),
        effects=tuple(map(str, ruling.effects)),
        penalty=ruling.penalty,
        has_factors=ruling.verdict == Verdict.FOUL and variant.shows_factors(rules),
    )
