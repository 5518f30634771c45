"""What a player can do to a game with one tap, as plain data: the window and the phones send the same."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from companion_app.camera.follower import Follower
from companion_app.game.draft import SIGNS, Draft, Slot
from companion_app.game.moves import Kind, Move
from daifugo import InputError, prime
from daifugo.cards import DECK, MAX_PLAY, RANKS, Card
from daifugo.text import excerpt

_ACTS = {"pass": Kind.PASS, "draw": Kind.DRAW, "clear": Kind.SWEEP, "time_up": Kind.TIME_OUT}
_SLOTS = (
    {sign: Slot(sign=sign) for sign in SIGNS}
    | {str(card): Slot(card) for card in (*DECK, *map(Card, RANKS))}
    | {f"X={value}": Slot(DECK[-1], value=value) for value in prime.JOKER_VALUES}
)


@dataclass(frozen=True)
class Command:
    do: str
    text: str = ""  # an answer
    move: str = ""  # the id of a move or a proposal
    slots: tuple[str, ...] = ()  # a play, in the words of `slot_word`
    seat: int | None = None
    count: int = 0
    lead: bool = False


def slot_word(slot: Slot) -> str:
    return slot.sign or (f"X={slot.value}" if slot.value is not None else str(slot.card or "?"))


def play_command(move: Move, draft: Draft) -> Command:
    return Command("play", move=move.id, slots=tuple(map(slot_word, draft.slots)), seat=move.seat, lead=move.lead)


def perform(command: Command, follower: Follower) -> None:
    """Raises `InputError` if it makes no sense, and then nothing has changed."""
    referee, seat = follower.referee, command.seat
    if seat is not None and not (referee.journal.setup.seated and 0 <= seat < len(referee.journal.game.players)):
        raise InputError("there is no such seat")
    actions: dict[str, Callable[[], object]] = {
        "undo": referee.undo,
        "declare": follower.declare,
        "dismiss": follower.dismiss,
        "flip": follower.flip,
        "clock": follower.clock.toggle,
        "answer": lambda: referee.answer(command.text),
        "no_answer": referee.go_without_answer,
        "left": lambda: referee.say_left(command.move, min(max(command.count, 0), len(DECK))),
        "play": lambda: _put(command, follower),
        "give": lambda: _give(command, follower),
        "count": lambda: referee.act(Move(Kind.COUNT, seat=seat, numbers=(min(max(command.count, 0), MAX_PLAY),))),
        "remove": lambda: referee.remove(command.move),
        "pass_before": lambda: referee.insert(Move(Kind.PASS), before=command.move),
    }
    if command.do in _ACTS:
        referee.act(Move(_ACTS[command.do]))
    elif command.do in actions:
        actions[command.do]()
    else:
        raise InputError("“{text}” is not a command", text=excerpt(command.do))


def _play_of(move_id: str, follower: Follower) -> tuple[Move, Draft]:
    referee, proposal = follower.referee, follower.proposal
    if proposal and proposal.id == move_id:
        return Move(Kind.PLAY, move_id, proposal.seat), proposal.draft
    move = referee.journal.find(move_id) or next(
        (one.move for one in referee.unsettled if one.move.id == move_id), None
    )
    if move is None or move.kind != Kind.PLAY:
        raise InputError("that move is no longer in the game")
    play = next((line.play for line in referee.journal.lines if line.move.id == move_id and line.play), None)
    seen = referee.draft_of(move_id)
    is_current = seen and (play is None or seen.text(referee.journal.setup.is_prime) == move.text)
    return move, seen if seen and is_current else Draft.from_play(play) if play else Draft()


def _give(command: Command, follower: Follower) -> None:
    stored = follower.referee.journal.find(command.move)
    if stored and stored.kind in (Kind.PASS, Kind.DRAW):
        follower.referee.change(replace(stored, seat=command.seat, seat_in_doubt=False))
    else:
        move, draft = _play_of(command.move, follower)
        follower.referee.put(replace(move, seat=command.seat, seat_in_doubt=False), draft)


def _put(command: Command, follower: Follower) -> None:
    if unknown := [word for word in command.slots if word not in _SLOTS]:
        raise InputError("“{text}” is not a card or a sign", text=excerpt(unknown[0]))
    move, old = _play_of(command.move, follower) if command.move else (Move(Kind.PLAY), Draft())
    draft = Draft(tuple(_SLOTS[word] for word in command.slots))
    if not follower.referee.journal.setup.is_prime and any(slot.sign or slot.value == 0 for slot in draft.slots):
        raise InputError("“{text}” is not a card or a sign", text=excerpt(" ".join(command.slots)))
    changed = [at for at, (a, b) in enumerate(zip(old.slots, draft.slots, strict=False)) if a.card != b.card]
    if len(old.slots) == len(draft.slots) and len(changed) == 1 and not draft.slots[changed[0]].sign:
        # One card was put right, so the camera can learn from it.
        named = (
            replace(new, seen=was.seen, was_named=was.card != new.card)
            for was, new in zip(old.slots, draft.slots, strict=True)
        )
        draft = Draft(tuple(named))
    doubt = move.seat_in_doubt and move.seat == command.seat
    follower.referee.put(replace(move, seat=command.seat, seat_in_doubt=doubt, lead=command.lead), draft)
