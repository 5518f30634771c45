"""The Edit screen: enters a play by hand, or corrects any move of the game."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from operator import methodcaller

from kivy.app import App
from kivy.properties import BooleanProperty, ObjectProperty, StringProperty

from companion_app.game import commands as do
from companion_app.game.commands import Command, Stamp
from companion_app.game.draft import SIGNS, Draft, Slot
from companion_app.game.moves import Kind, Move
from companion_app.game.notation import with_key
from companion_app.live.snapshot import Snapshot
from companion_app.present import controls
from companion_app.present.language import _, error_sentence
from companion_app.present.words.table import SUIT_SIGNS, listed_move
from companion_app.ui.widgets.basic import BACKSPACE, ENTER, ESCAPE, Choice, Page
from companion_app.ui.widgets.card_editor import CardEditor, card_choices, suit_choices
from companion_app.ui.widgets.fitting import shortened
from daifugo import InputError
from daifugo.text import plain_cards

Send = Callable[[Command, Stamp, Callable[[InputError | None], None]], None]
_NAME_WIDTH = 9  # letters, on a key


class EditPage(Page):
    """One move with a keypad, or the list of all moves. It stays open, with its cards, if saving is refused."""

    listing = BooleanProperty(False)  # the game's moves, instead of one of them
    draft = ObjectProperty(Draft(), rebind=True)
    heading = StringProperty()
    clock = StringProperty()
    trouble = StringProperty()

    def __init__(self, now: Snapshot, move: Move, draft: Draft, send: Send, done: Callable[[], None]) -> None:
        super().__init__(clock=controls.clock_text(now))
        self._now = self._seen = now  # the game as it is, and as it was when this move was opened
        self._send, self._done, self._variant = send, done, now.setup.variant
        self._suit = "" if self._variant.spells_numbers else "S"
        self._from_list = self._is_sending = self._holds_clock = self._is_late = False
        self._typed_ahead: list[Callable[[Page], None]] = []  # while this play was being saved, so meant for the next
        self._choose(move, draft)

    def show(self, now: Snapshot) -> None:
        before, self._now, self.clock = self._now, now, controls.clock_text(now)
        if self.listing and before.timeline is not now.timeline:
            self.list_moves()
        elif self._is_late and before.stamp.turn != now.stamp.turn:
            self._choose(self._move, self.draft)

    def done(self) -> None:
        self._hold_clock(False)
        self._done()

    def list_moves(self) -> None:
        """Newest first. A move that a correction has made impossible is marked, with the reason."""
        self.listing, self.heading, timeline = True, _("Tap a move to change it."), self._now.timeline
        self.trouble = controls.notice_line(self._now)
        self._hold_clock(True)
        positions = reversed(range(len(timeline.moves)))
        self.ids.moves.show(
            [
                (listed_move(timeline, at), partial(self._pick, self._now, at), at in timeline.misfits)
                for at in positions
            ]
        )

    def _pick(self, seen: Snapshot, position: int) -> None:
        self._from_list, self._seen, self.trouble = True, seen, ""
        self._choose(seen.moves[position], seen.draft_at(position))

    def _hold_clock(self, on: bool) -> None:
        """Entering a play is a part of the turn, but correcting the referee is not."""
        if on != self._holds_clock:
            self._holds_clock = on
            self._send(do.HoldClock(on), self._now.stamp, lambda _error: None)

    def _choose(self, move: Move, draft: Draft) -> None:
        self.listing, self._move, names = False, move, self._seen.setup.names
        position = self._seen.timeline.position(move.id)
        self.heading = _("New play") if position is None else _("Move {number}", number=position + 1)
        self._hold_clock(position is not None)
        actions: list[Choice] = []
        if self._is_late and (other := controls.turn_name(self._now)) not in ("", controls.turn_name(self._seen)):
            actions.append((_("For {player} instead", player=shortened(other, _NAME_WIDTH)), self._catch_up))
        if names and move.has_owner:
            who = _("On turn") if move.seat is None else shortened(names[move.seat], _NAME_WIDTH)
            actions.append((_("By: {player}", player=who), self._next_seat))
        lead: Choice = _("As a lead"), lambda: self._choose(replace(self._move, lead=not self._move.lead), self.draft)
        actions += [lead] * (move.kind == Kind.PLAY)
        save = _("Save")
        if position is not None:
            actions += [(_("Pass before it"), partial(self._finish, do.InsertPass(move.id)))] * bool(names)
            actions.append((_("Remove move"), partial(self._finish, do.Remove(move.id))))
        elif player := controls.turn_name(self._seen) if move.seat is None else names[move.seat]:
            save = _("Save for {player}", player=shortened(player, _NAME_WIDTH * 2))
        self.ids.actions.offer([*actions, (save, self.save)], lead[0] if move.lead else "")
        self._offer_keypad(self._suit)
        self.edit(draft)

    def _offer_keypad(self, suit: str) -> None:
        self._suit = suit
        keys = card_choices(lambda card: self._append(Slot(card)), suit)
        signs: list[Choice] = [(sign, partial(self._append, Slot(sign=sign))) for sign in SIGNS]
        keys += (
            [*signs, (_("Flip"), lambda: self.edit(self.draft.flip()))]
            if self._variant.spells_numbers
            else suit_choices(self._offer_keypad)
        )
        keys += [(_("Delete"), self._delete_last), (_("Clear"), partial(self.edit, Draft()))]
        self.ids.keypad.offer(keys if self._move.kind == Kind.PLAY else [], SUIT_SIGNS[suit])

    def edit(self, draft: Draft) -> None:
        self.draft = draft
        self.ids.strip.show(draft.slots)

    def correct(self, at: int) -> None:
        if self.draft.slots[at].sign:
            self.edit(self.draft.next_sign(at))
        else:
            CardEditor(self.draft, at, self.edit, self._variant).open(animation=False)

    def typed(self, text: str) -> None:
        if self._is_sending:
            self._typed_ahead.append(methodcaller("typed", text))
            return
        for char in plain_cards(text) if self._move.kind == Kind.PLAY and not self.listing else "":
            self.edit(with_key(self.draft, char, self._variant))

    def pressed(self, key: int) -> None:
        if self._is_sending:
            self._typed_ahead.append(methodcaller("pressed", key))
        elif action := {BACKSPACE: self._delete_last, ENTER: self.save, ESCAPE: self.done}.get(key):
            action()

    def _append(self, slot: Slot) -> None:
        self.edit(self.draft.append(slot))

    def _delete_last(self) -> None:
        self.edit(self.draft.remove(len(self.draft.slots) - 1))

    def _next_seat(self) -> None:
        if self._is_late:
            self._catch_up()
        seats = [None, *range(len(self._now.game.players))]
        seat = seats[(seats.index(self._move.seat) + 1) % len(seats)]
        self._choose(replace(self._move, seat=seat, seat_in_doubt=False), self.draft)

    def save(self) -> None:
        move, draft, is_number = self._move, self.draft, self._variant.spells_numbers
        if self.listing:
            return
        if move.kind != Kind.PLAY:
            self._finish(do.Reassign(move.id, move.seat)) if move.has_owner else self._leave_move()
        elif not draft.cards:
            self.trouble = _("Tap the cards in order.")
        elif (unnamed := draft.first_unnamed(needs_suit=not is_number)) is not None:
            self.correct(unnamed)
        elif is_number and draft.card_count > 1 and (joker := draft.first_open_joker) is not None:
            self.edit(draft.vouched())
            self.correct(joker)
        else:
            self._finish(do.Play(move.id, draft.vouched(), move.seat, move.lead))

    def _finish(self, command: Command) -> None:
        if not self._is_sending:
            self._is_sending = True
            self._send(command, self._seen.stamp, self._settled)

    def _settled(self, error: InputError | None) -> None:
        self._is_sending, keys, self._typed_ahead = False, self._typed_ahead, []
        if not self.parent:
            return
        if error is None:
            self._leave_move()
            for key in keys:
                key(App.get_running_app().page)
            return
        # People tap again when nothing happens, so Save must not come to mean another player by itself.
        player, move = controls.turn_name(self._seen), self._move
        is_new = move.seat is None and self._now.timeline.find(move.id) is None
        self._is_late = is_new and player not in ("", controls.turn_name(self._now))
        self._choose(move, self.draft) if self._is_late else self._catch_up()
        self.trouble = error_sentence(error)

    def _catch_up(self) -> None:
        """The cards are kept, for the game as it is now."""
        self._seen, self._is_late, self.trouble, move = self._now, False, "", self._move
        is_known = self._now.timeline.find(move.id) or move.id == self._now.in_focus[0].id
        self._choose(move if is_known else replace(move, id=""), self.draft)

    def _leave_move(self) -> None:
        self.list_moves() if self._from_list else self.done()
