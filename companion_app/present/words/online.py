"""The online game in words: rooms, their log, and what a player is asked."""

from collections.abc import Sequence

from companion_app.present.language import _, later
from companion_app.present.words.choices import choice_text
from companion_app.present.words.options import GAMES, PRESET_NAMES, RULE_NAMES
from companion_app.present.words.rulings import consequences, reason_text, valid_word
from companion_app.present.words.table import card_text, rank_text
from companion_app.rooms.actions import play_in
from companion_app.rooms.terms import deck_of, rules_of
from companion_app.rooms.thinking import Hint
from companion_app.storage.online_schemas import Entry, Terms
from daifugo import Card, Reason, Ruling, Verdict, prime
from daifugo.dealt import Ask
from daifugo.variants import VARIANTS, Play

DECK_NAMES = {
    "standard": later("The ordinary 54 cards"),
    "fewer-evens": later("Fewer even cards (42)"),
    "fewer-evens-and-fives": later("Fewer even cards and fives (40)"),
    "odd": later("Only odd cards and the jokers (30)"),
    "double": later("Two decks (108)"),
}
PRESET_NOTES = {
    "online": later("The game ends when one player is out."),
    "basic": later("Play goes on until every place is settled."),
    "official": later("A minute to study the deal. Running out of time disqualifies."),
    "tournament": later("A minute to study the deal. The game ends when one player is out."),
    "sapporo-open": later("The 2020 Sapporo Cup: a bank of 5 minutes, then 15 seconds a move."),
    "sapporo-light": later("The 2020 Sapporo Cup: 3 minutes, then 10 seconds. Plays of up to 6; a hand of 20 loses."),
    "house": later("Revolution, eight cut, eleven-back, suit lock and runs."),
    "federation": later("Runs and suit lock, with no eleven-back. Two cards are left out of the deal."),
    "uecda": later("One joker, no forbidden finish and no fall."),
    "tycoon": later("Sets only. A player who passed may play again."),
}
LEVEL_NAMES = {1: later("Novice"), 2: later("Casual"), 3: later("Strong"), 4: later("Master")}
_NEWS = {
    "enter": later("{name} came in."),
    "leave": later("{name} left."),
    "join": later("{name} joined."),
    "watch": later("{name} is watching."),
    "rules": later("{name} changed the rules."),
    "start": later("{name} started game {count}."),
    "turn": later("It is {name}’s turn."),
    "away": later("{name} seems to be away."),
    "hint": later("{name} took a hint."),
    "end": later("{name} won game {count}."),
    "called_off": later("Game {count} was called off."),
    "draw": later("{name} drew a card."),
    "pass": later("{name} passed."),
}
_CALLED_OFF = {
    "deserted": later("Game {count} was called off, because its players left."),
    "too_long": later("Game {count} was called off, because it went on too long."),
}
_HINTS = {
    "forced_win": later("{line} wins, whatever the others hold."),
    "finish": later("{line} empties the hand, if nobody answers."),
    "play": later("{line} can be played."),
}


def room_title(key: str, terms: Terms, is_private: bool) -> str:
    return terms.title or (_("Private room") if is_private else _("Room {number}", number=key))


def room_description(terms: Terms) -> str:
    rules, preset = rules_of(terms), VARIANTS[terms.game].rules(terms.preset)
    if isinstance(rules, prime.Rules):
        deck = deck_of(rules)
        facts = [_(DECK_NAMES[deck]) if deck else _("A deck of {count}", count=rules.deck_size)]
        facts += [_("{count}-card hands", count=rules.hand_size)]
        facts += [_(PRESET_NAMES[terms.preset])] * (terms.preset != "online") + _unusual(rules)
    else:
        facts = [_(GAMES[terms.game]), _(PRESET_NAMES[terms.preset])]
        facts += [_(RULE_NAMES[name][0]) for name in sorted(rules.switches - preset.switches)]
        facts += [_(PRESET_NOTES[terms.preset]) if rules == preset else _("with the host’s changes")]
    return " · ".join(facts)


def _unusual(rules: prime.Rules) -> list[str]:
    """What a newcomer to the room would not expect."""
    facts = {
        _(
            "a bank of {bank} s, then {seconds} s", bank=rules.bank_seconds, seconds=rules.turn_seconds
        ): rules.bank_seconds,
        _("plays of up to {count} cards", count=rules.most_cards): rules.most_cards,
        _("a hand of {count} loses", count=rules.losing_hand): rules.losing_hand,
        _("One-card penalty"): rules.penalty == "one-card",
        _("no composites"): not rules.composites,
    }
    return [fact for fact, holds in facts.items() if holds]


def ask_text(ask: Ask, players: Sequence[str]) -> str:
    return choice_text(ask, "" if ask.receiver is None else players[ask.receiver])


def play_text(play: Play) -> str:
    """Such as `48=2^4×3` or `6♥ ★ 8♥`."""
    if not isinstance(play, prime.Play):
        return " ".join(map(card_text, play.cards))
    if play.is_lone_joker:
        return _("Joker")
    numbers = iter(play.spelled())
    main = next(numbers)
    return "=".join(filter(None, [main, "×".join("^".join(next(numbers) for _n in term) for term in play.factors)]))


def line_text(line: Sequence[Play]) -> str:
    return " → ".join(map(play_text, line))


def hint_text(hint: Hint) -> str:
    return _(_HINTS[hint.kind], line=line_text(hint.line))


def refusal_text(ruling: Ruling) -> str:
    return _("That cannot be done: {reason}.", reason=reason_text(ruling))


def verdict_word(entry: Entry) -> str:
    ruling = _ruling(entry)
    if ruling.verdict == Verdict.FOUL:
        return reason_text(ruling)
    return valid_word(ruling, play_in(entry))


def entry_notes(entry: Entry) -> list[str]:
    """What followed from a move."""
    return consequences(_ruling(entry)) if entry.verdict else []


def entry_text(entry: Entry) -> str:
    if entry.kind == "chat":
        return entry.text
    late = [_("Time ran out.")] * (entry.reason == Reason.TIME_OUT)
    return " ".join([*late, _news(entry), *entry_notes(entry)])


def _news(entry: Entry) -> str:
    name, count = entry.name, entry.count
    match entry.kind:
        case "play":
            play = play_text(play_in(entry))
            if entry.value:
                return _("{name} played {play}: {word}.", name=name, play=play, word=verdict_word(entry))
            return _("{name} played {play}.", name=name, play=play)
        case "give" if entry.text:
            return _("{name} gave {receiver} {count} of their cards.", name=name, receiver=entry.text, count=count)
        case "give":
            return _("{name} put away {count} of their cards.", name=name, count=count)
        case "called_off" if entry.text in _CALLED_OFF:
            return _(_CALLED_OFF[entry.text], count=count)
        case "bomb":
            ranks = ", ".join(rank_text(Card(rank)) for rank in entry.text.split()) or _("None")
            return _("{name} named: {ranks}.", name=name, ranks=ranks)
    return _(_NEWS[entry.kind], name=name, count=count)


def _ruling(entry: Entry) -> Ruling:
    reason, value = Reason(entry.reason) if entry.reason else None, int(entry.value) if entry.value else None
    return Ruling(Verdict(entry.verdict), reason, value, entry.effects, entry.penalty)
