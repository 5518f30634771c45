"""What the referee says aloud, for every front. Only declared plays are called, so no proposal is given away."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial, reduce
from typing import NamedTuple

from companion_app.game.clock import WARNINGS
from companion_app.game.draft import Draft, Slot
from companion_app.game.inference import Line
from companion_app.game.questions import Prompt
from companion_app.live.snapshot import Snapshot
from companion_app.present.language import _, get_language, later
from companion_app.present.words.rulings import reason_text
from companion_app.present.words.table import ask_text
from daifugo import Effect, Reason, Topic, Verdict, classic, prime

_MOST_DIGITS = 4  # of a number that is read as one
_MOST_CARDS = 8  # that are read before the verdict; more would keep the table waiting for it
_RECENT = 8  # moves. A correction further back is made by someone who is looking at a screen.
_RANKS = {"A": later("ace"), "J": later("jack"), "Q": later("queen"), "K": later("king"), "X": later("joker")}
_SUITS = {"S": later("spades"), "H": later("hearts"), "D": later("diamonds"), "C": later("clubs")}
EFFECTS: dict[str, str] = {
    Effect.REVOLUTION: later("Revolution!"),
    Effect.COUNTER_REVOLUTION: later("Counter-revolution!"),
    Effect.ELEVEN_BACK: later("Eleven-back."),
    Effect.SUIT_LOCK: later("The suits lock."),
    Effect.CUT: later("The field clears."),
    Effect.EIGHT_CUT: later("Eight cut."),
    Effect.JOKER_CLEAR: later("The field clears."),
    Effect.FINISH: later("You are out!"),
    Effect.FORBIDDEN_FINISH: later("That is a forbidden finish."),
    Effect.FALL: later("The daifugō falls."),
    Effect.BURST: later("That is too many cards, and you lose."),
    Effect.RESIGN: later("You have resigned."),
    Effect.ALL_PASS: later("The field clears."),
    Effect.GAME_OVER: later("The game is over."),
    "spade_three": later("The 3 of spades wins."),
    "five_skip": later("Five skip."),
    "seven_pass": later("Seven pass."),
    "ten_discard": later("Ten discard."),
    "nine_reverse": later("Nine reverse."),
    "number_lock": later("Number lock."),
    "partial_lock": later("Partial lock."),
    "ambulance": later("Ambulance."),
    "rokurokubi": later("Rokurokubi."),
    "sandstorm": later("Sandstorm."),
    "queen_bomber": later("Queen bomber."),
    "coup": later("Coup!"),
    "emperor": later("Emperor!"),
    "four_stop": later("Four stop."),
    "gekokujo": later("Gekokujō!"),
}
# Those that are put to one player. The others are asked as the screen has them.
_QUESTIONS: dict[str, str] = {
    Topic.OUT: later("Are you out?"),
    Topic.RETURN_CARDS: later("Which cards go under the pile?"),
    Topic.GIVE: later("How many cards do you give?"),
    Topic.DISCARD: later("How many cards do you discard?"),
    Topic.BOMB: later("Which ranks do you name?"),
}


class Sentence(NamedTuple):
    """Some words, and whom they are said to, such as "Aoi, ". A voice that cannot read the name leaves that out."""

    words: str
    address: str = ""


@dataclass(frozen=True)
class Call:
    """What to say now, in place of anything said before. One with no sentences only asks for silence."""

    sentences: tuple[Sentence, ...] = ()
    language: str = "en"

    @property
    def text(self) -> str:
        return " ".join(address + words for words, address in self.sentences)


class _Remark(NamedTuple):
    """A part of a call, and whether it is still true of a later snapshot."""

    sentences: list[Sentence]
    holds: Callable[[Snapshot], bool]


class Caller:
    """Follows the snapshots that one front shows. It may miss some, and then calls only the newest ruling."""

    def __init__(self) -> None:
        self.call = Call()  # the newest
        self.count = 0  # of calls so far, which tells two with the same words apart
        self._before: Snapshot | None = None
        self._said: list[_Remark] = []

    def follow(self, now: Snapshot, is_record: bool = False) -> Call | None:
        """None lets the last call go on. `is_record`: the newest play is its player's largest prime."""
        before, self._before = self._before, now
        remarks = []
        if before and before.stamp.session == now.stamp.session:
            found = _refusal(before, now) or _ruling(before, now, is_record), _question(before, now)
            remarks = [*filter(None, found)] or [*filter(None, [_time(before, now)])]
        if not remarks and all(remark.holds(now) for remark in self._said):
            return None
        self._said, self.count = remarks, self.count + 1
        self.call = Call(tuple(one for remark in remarks for one in remark.sentences), get_language())
        return self.call


def greeting() -> Call:
    """For when the voice is turned on. It is no ruling, since a game may be going on."""
    return Call((Sentence(_("I will call the rulings.")),), get_language())


def _ruling(before: Snapshot, now: Snapshot, is_record: bool) -> _Remark | None:
    if now.timeline is before.timeline:
        return None
    since = max(now.timeline.parts_from(before.timeline), len(now.moves) - _RECENT)
    for move in reversed(now.moves[since:]):
        was, sentences = _about_move(before, move.id), _about_move(now, move.id)
        if not (new := [one for one in sentences if one not in was]):
            continue
        if not was and is_record:
            new.append(Sentence(_("A personal best!")))
        elif sentences[: len(was)] != was:  # otherwise there is only more to it, such as going out
            new = [Sentence(_("Correction.")), *sentences]
        return _Remark(new, partial(_still_stands, move.id, sentences))
    return None


def _still_stands(move_id: str, sentences: list[Sentence], now: Snapshot) -> bool:
    return _about_move(now, move_id) == sentences


def _refusal(before: Snapshot, now: Snapshot) -> _Remark | None:
    if (line := _refused(now)) is None or line is _refused(before):
        return None
    return _Remark(_about_line(line, now.setup.names), lambda then: _refused(then) is line)


def _refused(now: Snapshot) -> Line | None:
    return now.refusal.line if now.refusal and now.refusal.declared else None


def _question(before: Snapshot, now: Snapshot) -> _Remark | None:
    if (ask := _asked(now)) is None or (_asked(before) and now.stamp.question == before.stamp.question):
        return None
    if ask.topic in _QUESTIONS:
        sentence = Sentence(_(_QUESTIONS[ask.topic]), _address(now.setup.names, ask.seat))
    else:
        sentence = Sentence(ask_text(ask, ()))
    return _Remark([sentence], lambda then: then.stamp.question == now.stamp.question)


def _asked(now: Snapshot) -> Prompt | None:
    """The offer of a new lead for cards that are not declared yet is left to the screen."""
    return now.ask if now.ask and (now.ask.holds_up or _refused(now)) else None


def _time(before: Snapshot, now: Snapshot) -> _Remark | None:
    if before.seconds_left is None or now.seconds_left is None:
        return None
    passed = [mark for mark in (*WARNINGS, 0) if now.seconds_left <= mark < before.seconds_left]
    if not passed:
        return None
    if seconds := min(passed):
        sentence = Sentence(_("{seconds} seconds left.", seconds=seconds))
    else:
        sentence = Sentence(_("Time is up."), _address(now.setup.names, now.game.turn))
    return _Remark([sentence], lambda then: then.stamp.turn == now.stamp.turn)


def _about_move(now: Snapshot, move_id: str) -> list[Sentence]:
    """Passes that were inferred, and the clearing that follows them, are past by the time they are known."""
    at = now.timeline.position(move_id)
    lines = () if at is None else now.timeline.lines_at(at)
    told = (line for line in lines if not line.is_silent_pass)
    return [one for line in told for one in _about_line(line, now.setup.names)]


def _about_line(line: Line, names: Sequence[str]) -> list[Sentence]:
    ruling, play, address = line.ruling, line.play, _address(names, line.seat)
    if not ruling.accepted:
        refusal = later("That cannot be played: {reason}.") if play else later("That is not allowed: {reason}.")
        return [Sentence(_(refusal, reason=reason_text(ruling)))]
    if ruling.reason == Reason.TIME_OUT:
        return [Sentence(_("Time is up."), address), *_outcome(line, "")]
    verdict: list[str] = []
    long_number: list[str] = []
    if isinstance(play, prime.Play) and not play.is_lone_joker:
        number = _number(play)
        if len(play.cards) > _MOST_CARDS:
            number, long_number = _("This number"), [_("The cards are {cards}.", cards=number)]
        verdict = [_prime_verdict(line, play, number)]
    elif play:
        verdict = [_cards(Draft.from_play(play))]
    return [*map(Sentence, verdict), *_outcome(line, address), *map(Sentence, long_number)]


def _outcome(line: Line, address: str) -> list[Sentence]:
    """The penalty and the effects."""
    ruling, sentences = line.ruling, []
    if ruling.penalty:
        words = _("Draw 1 card.") if ruling.penalty == 1 else _("Draw {count} cards.", count=ruling.penalty)
        sentences.append(Sentence(words, address))
    elif ruling.verdict == Verdict.FOUL:
        sentences.append(Sentence(_("That is a foul."), address))
    for effect in ruling.effects:
        is_personal = effect in (Effect.FINISH, Effect.FORBIDDEN_FINISH, Effect.BURST, Effect.RESIGN)
        sentences.append(Sentence(_effect(effect, line), address if is_personal else ""))
    return list(dict.fromkeys(sentences))


def _effect(effect: str, line: Line) -> str:
    if effect == Effect.SUIT_LOCK and isinstance(line.game, classic.Game) and line.game.lock:
        return _("Locked to {suits}.", suits=_listed([_(_SUITS[suit]) for suit in line.game.lock]))
    if effect == Effect.REVOLUTION and isinstance(line.game, prime.Game):
        return _("Ramanujan revolution!")
    return _(EFFECTS[effect])


def _prime_verdict(line: Line, play: prime.Play, number: str) -> str:
    ruling = line.ruling
    if ruling.reason == Reason.NOT_PRIME:
        return _("{number} is not prime.", number=number)
    if ruling.verdict == Verdict.FOUL:
        return _("{number}: {reason}.", number=number, reason=reason_text(ruling))
    if play.factors:
        return _("{number} is correctly factorised.", number=number)
    if Effect.CUT in ruling.effects:
        return _("{number}: Grothendieck cut.", number=number)
    if {Effect.REVOLUTION, Effect.COUNTER_REVOLUTION} & set(ruling.effects):
        return _("{play}.", play=number)
    return _("{number} is prime.", number=number)


def _number(play: prime.Play) -> str:
    digits = play.spelled()[0]
    if len(digits) <= _MOST_DIGITS:
        return digits
    slots = Draft.from_play(play).slots[: len(play.cards)]
    return _listed([_rank(slot) if slot.value is None else str(slot.value) for slot in slots])


def _cards(draft: Draft) -> str:
    """A classic play, or a joker alone. Suits are left out until they lock."""
    ranks = [_rank(slot) for slot in draft.slots]
    if len(ranks) > 1 and len(set(ranks)) == 1:
        return (
            _("{rank}, {count} of a kind.", count=len(ranks), rank=ranks[0])
            if len(ranks) > 2
            else _("{rank}, a pair.", rank=ranks[0])
        )
    return _("{play}.", play=_listed(ranks))


def _rank(slot: Slot) -> str:
    rank = slot.card.rank if slot.card else ""
    return _(_RANKS[rank]) if rank in _RANKS else rank.replace("T", "10")


def _listed(words: Sequence[str]) -> str:
    return reduce(lambda first, second: _("{first}, {second}", first=first, second=second), words)


def _address(names: Sequence[str], seat: int | None) -> str:
    """Only letters and digits are kept: voices take <…>, [[…]] and control characters for commands."""
    name = " ".join(re.findall(r"[^\W_]+", names[seat])) if names and seat is not None else ""
    return _("{player}, ", player=name) if name else ""
