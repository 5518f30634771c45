"""The rules in force, in plain words: for looking up during a game, and for the lessons."""

from collections import Counter
from collections.abc import Iterator

from companion_app.game.clock import MINUTE
from companion_app.game.setup import Setup
from companion_app.present.language import _, later
from companion_app.present.words.options import RULE_NAMES
from daifugo import classic, prime
from daifugo.timing import Time
from daifugo.variants import Rules

Notes = Iterator[tuple[str, str]]  # a topic, and one sentence about it

_NAMED = 7
_HEADINGS = {
    "goal": later("The aim"),
    "deal": later("The deal"),
    "turn": later("A turn"),
    "number": later("Cards as a number"),
    "foul": later("Fouls"),
    "jokers": later("Jokers"),
    "cut": later("Grothendieck cut (57)"),
    "ramanujan": later("Ramanujan revolution (1729)"),
    "composite": later("Composites"),
    "passing": later("Passing"),
    "strength": later("Strength"),
    "sets": later("Sets"),
    "next_game": later("The next game"),
    "clock": later("The clock"),
}
_LOCAL_RULES = {
    "spade_three": later("A lone joker stays on the field. The 3♠ alone beats it, and clears the field."),
    "five_skip": later("For each 5 that you play, the next player loses a turn."),
    "seven_pass": later("For each 7 that you play, you may give a card to the next player."),
    "ten_discard": later("For each 10 that you play, you may throw a card away."),
    "nine_reverse": later("A play with a 9 in it changes the direction of play."),
    "number_lock": later("After a set just one rank above the last, only the next rank or jokers alone may follow."),
    "partial_lock": later("A suit shared by two sets in a row must be in every set until the field clears."),
    "ambulance": later("A pair of 9s clears the field."),
    "rokurokubi": later("A pair of 6s clears the field."),
    "sandstorm": later("Three 3s, with no joker, beat anything and clear the field."),
    "queen_bomber": later("For each queen that you play, name a rank. Everyone, you too, throws those cards away."),
    "coup": later("Three 9s are a revolution."),
    "emperor": later("Four ranks in a row, in four different suits, are a play and a revolution."),
    "four_stop": later("Anyone who has not passed may answer a lone 8 with two 4s, out of turn, and then leads."),
    "gekokujo": later("If the daihinmin is out first, the game ends with the last ranking upside down."),
}


def rule_notes(setup: Setup) -> list[tuple[str, str]]:
    """Headings, each with its explanation. A rule that is off is left out."""
    rules = setup.start.rules
    notes = notes_on(rules) | ({"clock": _clock_note(setup)} if setup.clock and setup.seated else {})
    return [(heading(topic), text) for topic, text in notes.items()]


def notes_on(rules: Rules) -> dict[str, str]:
    """The explanation of each topic that these rules have."""
    notes: dict[str, str] = {}
    for topic, sentence in _prime(rules) if isinstance(rules, prime.Rules) else _classic(rules):
        notes[topic] = f"{notes.get(topic, '')} {sentence}".strip()
    return notes


def heading(topic: str) -> str:
    return _(_HEADINGS[topic] if topic in _HEADINGS else RULE_NAMES[topic][0])


def special_rules(rules: classic.Rules) -> str:
    """The names of the first few rules that set these apart from other tables', local ones first."""
    topics = sorted(
        (topic for topic in notes_on(rules) if topic in RULE_NAMES), key=lambda one: one not in rules.switches
    )
    return " · ".join([*map(heading, topics[:_NAMED]), *["…"] * (len(topics) > _NAMED)])


def _clock_note(setup: Setup) -> str:
    rules = setup.start.rules
    time = setup.variant.time(setup.start) or Time(move=MINUTE)
    sentences = [_("There are {seconds} seconds to study the deal.", seconds=time.study)] * bool(time.study)
    if time.bank:
        sentences.append(_("Each player has {seconds} seconds for the whole game.", seconds=time.bank))
        sentences.append(_("Once they are gone, a turn may take {seconds} seconds.", seconds=time.move))
    else:
        sentences.append(_("A turn may take {seconds} seconds.", seconds=time.move))
    is_harsh = setup.variant.time_out_disqualifies(rules)
    sentences.append(_("Run out of time and you come last.") if is_harsh else _("Running out of time is a pass."))
    return " ".join(sentences)


def _prime(rules: prime.Rules) -> Notes:
    yield "goal", _("Be the first to run out of cards.")
    if rules.ending == "ranking":
        yield "goal", _("The others play on for their places.")
    else:
        yield "goal", _("The game then stops, and the others rank by fewest cards.")
    if rules.losing_hand:
        yield "goal", _("If you come to hold {count} cards, you are last.", count=rules.losing_hand)
    if rules.stalemate:
        yield "goal", _("It also stops if a player's turn comes a fourth time with no field and no hand changed.")
    yield "turn", _("Draw one card if you like, then play a prime or pass.")
    yield "turn", _("Use as many cards as the field has, and make a larger number.")
    if rules.most_cards:
        yield "turn", _("A number may have up to {count} cards.", count=rules.most_cards)
    yield "number", _("A is 1, J is 11, Q is 12 and K is 13. Read them side by side: 6, Q, A is 6121.")
    yield "number", _("Suits do not matter.")
    if rules.penalty == "one-card":
        yield "foul", _("A number that is not prime is a foul. Take your cards back, and draw one more.")
    else:
        yield "foul", _("A number that is not prime is a foul. Take your cards back, and draw as many again.")
    if rules.short_pile == "draw-rest":
        yield "foul", _("If the pile runs short, draw what there is.")
    else:
        yield "foul", _("If the pile runs short, each other player puts as many cards under it as were missing.")
    if rules.show_factors:
        yield "foul", _("The referee shows the factors.")
    yield (
        "passing",
        _("When all the others have passed or fouled, the field clears, and its player leads any number of cards."),
    )
    yield "passing", _("After a pass, you may still play on your next turn.")
    yield "jokers", _("With other cards, a joker is any number from 0 to 13 that you name. No number may start with 0.")
    yield "jokers", _("Alone, it beats any single card and clears the field.")
    yield "cut", _("57 is 3 × 19, but it may be played. It clears the field, and you lead.")
    yield (
        "ramanujan",
        _("1729 is not prime either, but it may be played. Smaller numbers then win, until the next 1729."),
    )
    if rules.composites:
        yield "composite", _("You may play a number that is not prime if you also lay its prime factors: 46 = 2 × 23.")
        yield "composite", _("Powers are allowed. Only the number has to beat the field, and wrong factors are a foul.")
    else:
        yield "composite", _("Numbers may not be played with their factors.")
    yield (
        "deal",
        _("{hand} cards each, from {deck}. The rest are the pile.", hand=rules.hand_size, deck=rules.deck_size),
    )
    if rules.removed:
        counts = Counter(rules.removed)
        names = {"T": "10", "X": _("Joker")}
        cards = ", ".join(f"{names.get(rank, rank)} (×{count})" for rank, count in counts.items())
        yield "deal", _("Taken out: {cards}.", cards=cards)


def _classic(rules: classic.Rules) -> Notes:
    yield "goal", _("Be the first to run out of cards.")
    yield "goal", _("The others play on for their places.")
    yield "strength", _("From weakest to strongest: 3 4 5 6 7 8 9 10 J Q K A 2. Suits are equal.")
    yield "sets", _("Up to {count} cards of one rank are a set.", count=rules.largest_set)
    yield "sets", _("Answer with as many cards, of a stronger rank.")
    if rules.six_of_a_kind_clears:
        yield "sets", _("Six of a kind clears the field.")
    if rules.runs:
        yield "runs", _("Three or more ranks in a row, in one suit, are a run.")
        if rules.runs_overlap:
            yield "runs", _("Answer with a run as long that starts higher.")
        else:
            yield "runs", _("Answer with a run as long, whose every card is stronger.")
    yield from _passing(rules)
    yield from _jokers(rules)
    yield from _effects(rules)
    yield from ((name, _(_LOCAL_RULES[name])) for name in classic.SWITCHES if name in rules.switches)
    yield from _places(rules)


def _passing(rules: classic.Rules) -> Notes:
    yield (
        "passing",
        _("You may pass, even on a lead.") if rules.leader_may_pass else _("You may pass, unless you lead."),
    )
    if rules.pass_locks_out:
        yield "passing", _("You then sit out until the field clears.")
    else:
        yield "passing", _("After a pass, you may still play on your next turn.")
    if rules.owner_gets_turn:
        yield "passing", _("When all the others have passed, the last to play may go on, or pass and lead afresh.")
    else:
        yield "passing", _("When all the others have passed, the field clears, and the last to play leads.")


def _jokers(rules: classic.Rules) -> Notes:
    if not rules.jokers:
        return
    yield "jokers", _("With other cards, a joker stands for any card.")
    if rules.lone_joker_clears and "spade_three" not in rules.switches:
        yield "jokers", _("Alone, it beats any single card and clears the field.")
    else:
        yield "jokers", _("Alone, it beats any single card.")
    if rules.jokers > 1:
        yield "jokers", _("Two jokers are the best pair, and clear the field.")
    if rules.runs and rules.joker_beyond_run == "either-end":
        yield "jokers", _("In a run, it may go one step below the 3 or above the 2.")
    elif rules.runs and rules.joker_beyond_run == "past-top-and-clears":
        yield "jokers", _("In a run, it may go one step past the strongest rank, which clears the field.")


def _effects(rules: classic.Rules) -> Notes:
    if rules.eight_cut == "all":
        yield "eight_cut", _("A play with an 8 in it clears the field, and you lead.")
    elif rules.eight_cut == "sets":
        yield "eight_cut", _("An 8, or a set of 8s, clears the field, and you lead.")
    if rules.revolution_set:
        yield (
            "revolution",
            _("A set of {count} or more reverses the order until the next revolution.", count=rules.revolution_set),
        )
    if rules.runs and rules.revolution_run:
        yield "revolution", _("A run of {count} or more is a revolution.", count=rules.revolution_run)
    if rules.eleven_back:
        yield "eleven_back", _("A play with a jack in it reverses the order until the field clears.")
    if rules.suit_lock:
        yield "suit_lock", _("When two plays in a row have the same suits, the rest must too, until the field clears.")
        if rules.joker_starts_lock:
            yield "suit_lock", _("A joker counts, if it is in a run or its suit is named.")
        elif rules.jokers:
            yield "suit_lock", _("A play with a joker starts no lock.")


def _places(rules: classic.Rules) -> Notes:
    forbidden = {
        _("a joker"): rules.forbid_joker_finish,
        _("a 2 (a 3 when the order is reversed)"): rules.forbid_top_rank_finish,
        _("an 8"): rules.forbid_eight_finish == "all",
        _("an 8 that is not in a run"): rules.forbid_eight_finish == "sets",
        _("the 3♠ alone"): rules.forbid_spade_three_finish,
    }
    if cards := " / ".join(name for name, is_forbidden in forbidden.items() if is_forbidden):
        yield "forbidden_finish", _("You come last if your last play has any of these: {cards}.", cards=cards)
        if rules.warn_forbidden_finish:
            yield "forbidden_finish", _("The referee offers to take the play back.")
    if rules.fall != "none":
        yield "fall", _("When someone else is out first, the last game's daifugō stops playing and comes last.")
    if rules.fall == "above-forbidden":
        yield "fall", _("Only a forbidden finish ranks lower.")
    yield "deal", _("The deck has {count} cards, which are shared out.", count=len(rules.deck))
    if rules.set_aside:
        yield "deal", _("{count} of them are left out, unseen.", count=rules.set_aside)
    by_card = _("Whoever holds the 3♦ leads.")
    yield "deal", _("Choose who leads the first game.") if rules.first_lead == "chosen" else by_card
    yield "next_game", _("The daihinmin (last) gives the daifugō (first) their two best cards, and gets any two back.")
    yield "next_game", _("With four or more players, the hinmin and the fugō exchange one.")
    yield "next_game", _("The daihinmin leads.") if rules.later_lead == "daihinmin" else by_card
