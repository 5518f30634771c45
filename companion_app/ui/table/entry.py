"""The keypad: enters a play by hand, or corrects any move of the game."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from operator import methodcaller

from kivy.app import App
from kivy.properties import BooleanProperty, ObjectProperty, StringProperty

from companion_app.game import commands as do
from companion_app.game.commands import Command, Stamp
from companion_app.game.draft import SIGNS, Draft, Slot
from companion_app.game.moves import Kind, Move
from companion_app.live.snapshot import Snapshot
from companion_app.present import controls
from companion_app.present.keypad import Entry
from companion_app.present.language import _, error_sentence
from companion_app.present.table import TableView, field_before, listed_row
from companion_app.present.words.table import SUIT_SIGNS, number_text, short_name
from companion_app.ui.look.felt import load_layout
from companion_app.ui.table.parts import fill
from companion_app.ui.table.stage import drawn
from companion_app.ui.widgets.basic import BACKSPACE, ENTER, Page
from companion_app.ui.widgets.card_editor import CardEditor, card_offers, value_choices
from companion_app.ui.widgets.keypad import KeySheet, Offer
from daifugo import InputError
from daifugo.cards import SUITS
from daifugo.text import plain_cards
from daifugo.variants import PRIME

Send = Callable[[Command, Stamp, Callable[[InputError | None], None]], None]
_MOST_LISTED = 500
_MOST_KEYS, _MOST_ACTIONS = 20, 5


class EntryPage(Page):
    """One move with a keypad, or the list of all moves. It stays open, with its cards, if saving is refused."""

    listing = BooleanProperty(False)  # the game's moves, instead of one of them
    entry = ObjectProperty(Entry(PRIME), rebind=True)
    view = ObjectProperty(TableView(), rebind=True)
    field = ObjectProperty(())  # the cards that this move has to beat
    by_rank = BooleanProperty(False)
    heading = StringProperty()
    need = StringProperty()
    number = StringProperty()
    hint = StringProperty()
    trouble = StringProperty()

    def __init__(self, now: Snapshot, send: Send, done: Callable[[], None]) -> None:
        super().__init__(by_rank=not now.setup.variant.spells_numbers, entry=Entry(now.setup.variant))
        self._parts = [part.__self__ for part in self.ids.values()]  # or those that are off the screen would be lost
        self._now = self._seen = self._listed = now  # the game as it is, and when this move or the list was opened
        self._send, self._done, self._variant = send, done, now.setup.variant
        self._from_list = self._holds_clock = self._is_late = False
        self._sending: Command | None = None
        self._typed_ahead: list[Callable[[Page], None]] = []  # while this play was being saved, so meant for the next
        self.bind(**dict.fromkeys(("wide", "low", "listing", "trouble"), self._arrange))

    def prepare(self, view: TableView, size: Sequence[float]) -> Iterator[None]:
        """Makes its keys and seats before it is first opened. Each step is short enough for one frame."""
        self.size = size
        for keypad, count in ((self.ids.keypad, _MOST_KEYS), (self.ids.actions, _MOST_ACTIONS)):
            for _key in range(count):
                yield keypad.keep_spare()
        for count in range(len(view.seats) * self._has_room_for_seats):
            yield self.ids.seats.show(view.seats[: count + 1])
        yield self.ids.keypad.offer(self._keys())

    def open(self, now: Snapshot, view: TableView, move: Move, draft: Draft) -> None:
        self._now = self._seen = self._listed = now
        self._from_list, self._is_late, self._sending, self._typed_ahead, self.trouble = False, False, None, [], ""
        self._choose(move, draft)
        self.show(now, view)

    def leave(self) -> None:
        self.ids.moves.close()

    def show(self, now: Snapshot, view: TableView) -> None:
        before, self._now, self.view = self._now, now, view
        self.ids.clock.show(now)
        if self.listing and before.timeline is not now.timeline:
            self.list_moves()
        elif self._is_late and before.stamp.turn != now.stamp.turn:
            self._choose(self._move, self.entry.draft)
        self._arrange()

    @property
    def _has_room_for_seats(self) -> bool:
        return self.wide and not self.low

    def _arrange(self, *_args: object) -> None:
        ids, is_roomy = self.ids, self._has_room_for_seats
        ids.clock.opacity, ids.clock.disabled = int(self._now.seconds_left is not None), self._now.seconds_left is None
        ids.clock.content *= not ids.clock.disabled
        if self.listing:
            fill(self, ids.header, self.trouble and ids.note, ids.moves)
            return
        ids.seats.show(self.view.seats if is_roomy else ())
        seats, banner = is_roomy and self.view.seats and ids.seats, not self.low and self.view.banner and ids.banner
        fill(self, ids.header, seats, banner, ids.body, ids.actions)

    def toggle_clock(self) -> None:
        self._send(do.PauseClock(), self._now.stamp, lambda _error: None)

    def go_back(self) -> None:
        self.list_moves() if self._from_list and not self.listing else self.done()

    def done(self) -> None:
        self._hold_clock(False)
        self._sending = None
        self._done()

    def list_moves(self) -> None:
        """Newest first. A move that a correction has made impossible is marked, with the reason."""
        self._listed, timeline = self._now, self._now.timeline
        self.listing, self.heading = True, _("Tap a move to change it.")
        self.trouble = controls.notice_line(self._now)
        self._hold_clock(True)
        positions = range(len(timeline.moves))[: -_MOST_LISTED - 1 : -1]
        self.ids.moves.show([listed_row(timeline, at) for at in positions], None, [at + 1 for at in positions])

    def pick(self, row: int) -> None:
        self._from_list, self._seen, self.trouble = True, self._listed, ""
        position = len(self._seen.moves) - 1 - row
        self._choose(self._seen.moves[position], self._seen.draft_at(position))

    def _hold_clock(self, on: bool) -> None:
        """Entering a play is a part of the turn, but correcting the referee is not."""
        if on != self._holds_clock:
            self._holds_clock = on
            self._send(do.HoldClock(on), self._now.stamp, lambda _error: None)

    # The move

    def _choose(self, move: Move, draft: Draft) -> None:
        self._move, timeline = move, self._seen.timeline
        position = timeline.position(move.id)
        row = None if position is None else listed_row(timeline, position)
        player = self._seen.setup.names[move.seat] if self._seen.setup.seated and move.seat is not None else ""
        player = short_name(player or (row.who if row else self._due(move)))
        title = _("New play") if position is None else _("Move {number}", number=position + 1)
        self.heading = " · ".join(filter(None, [title, player]))
        self.field, self.need = field_before(timeline, position, move.lead)
        self._what = row.what if row else ""
        self._hold_clock(position is not None)
        self.ids.actions.offer(self._actions(player, is_stored=position is not None))
        self.edit(draft)
        self.listing = False

    def _due(self, move: Move) -> str:
        """Whose turn it is for a move that is not stored yet."""
        seen = self._seen
        is_first = seen.setup.seated and seen.waiting and seen.waiting[0].move.id == move.id
        return seen.setup.names[seen.game.turn or 0] if is_first else controls.turn_name(seen)

    def _actions(self, player: str, is_stored: bool) -> list[Offer]:
        move, names, keys = self._move, self._seen.setup.names, []
        if self._is_late and (other := controls.turn_name(self._now)) not in ("", controls.turn_name(self._seen)):
            keys.append(Offer(_("For {player} instead", player=short_name(other)), self._catch_up))
        if names and move.has_owner:
            who = _("On turn") if move.seat is None else player
            keys.append(Offer(_("By: {player}", player=who), self._ask_seat, "person"))
        if move.kind == Kind.PLAY:
            keys.append(Offer(_("As a lead"), self._toggle_lead, "check" * move.lead, chosen=move.lead))
        if is_stored:
            keys += [Offer(_("Pass before it"), partial(self._finish, do.InsertPass(move.id)))] * bool(names)
            keys.append(Offer(_("Remove move"), partial(self._finish, do.Remove(move.id)), "bin"))
        else:
            keys.append(Offer(_("All moves"), self.list_moves, "search"))
        save = _("Save for {player}", player=player) if player and not is_stored else _("Save")
        return [*keys, Offer(save, self.save, gold=True)]

    def _toggle_lead(self) -> None:
        self._choose(replace(self._move, lead=not self._move.lead), self.entry.draft)

    def _ask_seat(self) -> None:
        sheet = KeySheet()
        seats: list[tuple[int | None, str]] = [(None, _("On turn")), *enumerate(self._seen.setup.names)]
        keys = [Offer(short_name(name), partial(self.choose_seat, seat)) for seat, name in seats]
        sheet.show(_("Whose move is it?"), (), sheet.closing(keys))

    def choose_seat(self, seat: int | None) -> None:
        if self._is_late:
            self._catch_up()
        if self._move.has_owner:
            self._choose(replace(self._move, seat=seat, seat_in_doubt=False), self.entry.draft)

    # Its cards

    def edit(self, draft: Draft) -> None:
        self._enter(Entry(self._variant, draft))

    def _enter(self, entry: Entry) -> None:
        if entry.draft != self.entry.draft and not self._is_late:
            self.trouble = ""
        self.entry, is_play = entry, self._move.kind == Kind.PLAY
        self.number = self._what if not is_play else "" if self.by_rank else number_text(entry.draft)
        self.hint = self._hint() if is_play else ""
        self.ids.cards.parts = drawn(entry.draft.slots)
        self.ids.cards.marked = len(entry.draft.slots) - 1 if entry.is_naming or self.by_rank else None
        self.ids.keypad.offer(self._keys() if is_play else [])

    def _hint(self) -> str:
        if self.entry.is_naming:
            return _("What does the joker stand for?")
        if self.by_rank:
            return _("Tap each card's rank, and then its suit.")
        return "" if self.entry.draft.slots else _("Tap the cards in order.")

    def _keys(self) -> list[Offer]:
        def key(change: Callable[[Entry], Entry]) -> Callable[[], None]:
            return lambda: self._enter(change(self.entry))

        def add(slot: Slot) -> None:
            self._enter(self.entry.adding(slot))

        entry, delete = self.entry, Offer(_("Delete"), key(Entry.deleting))
        if entry.is_naming:
            values = value_choices(lambda value: self._enter(self.entry.valued(value)), self._variant)
            return [*(Offer(text, action) for text, action in values), delete]
        keys = [*card_offers(lambda card: add(Slot(card))), delete]
        for suit in SUITS if self.by_rank else ():
            action = key(methodcaller("suited", suit)) if entry.can_take(suit) else None
            keys.append(
                Offer(SUIT_SIGNS[suit], action, chosen=bool(entry.last and entry.last.suit == suit), is_card=True)
            )
        if not self.by_rank:
            keys += [Offer(sign, partial(add, Slot(sign=sign))) for sign in SIGNS]
            keys.append(Offer(_("Flip"), lambda: self.edit(self.entry.draft.flip())))
        return [*keys, Offer(_("Clear"), partial(self.edit, Draft()))]

    def correct(self, at: int) -> None:
        draft = self.entry.draft
        if draft.slots[at].sign:
            self.edit(draft.next_sign(at))
        else:
            CardEditor(draft, at, self.edit, self._variant).open(animation=False)

    def typed(self, text: str) -> None:
        if self._sending:
            self._typed_ahead.append(methodcaller("typed", text))
            return
        for char in plain_cards(text) if self._move.kind == Kind.PLAY and not self.listing else "":
            self._enter(self.entry.typed(char))

    def pressed(self, key: int) -> None:
        if self._sending:
            self._typed_ahead.append(methodcaller("pressed", key))
        elif key == BACKSPACE and not self.listing:
            self._enter(self.entry.deleting())
        elif key == ENTER:
            self.save()

    # Saving

    def save(self) -> None:
        move, draft, is_number = self._move, self.entry.draft, self._variant.spells_numbers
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
        if not self._sending:
            self._sending = command
            self._send(command, self._seen.stamp, partial(self._settled, command))

    def _settled(self, command: Command, error: InputError | None) -> None:
        if command is not self._sending:  # the keypad was left meanwhile
            return
        self._sending, keys, self._typed_ahead = None, self._typed_ahead, []
        if error is None:
            self._leave_move()
            for key in keys:
                key(App.get_running_app().page)
            return
        # People tap again when nothing happens, so Save must not come to mean another player by itself.
        player, move = controls.turn_name(self._seen), self._move
        is_new = move.seat is None and self._now.timeline.find(move.id) is None
        self._is_late = is_new and player not in ("", controls.turn_name(self._now))
        self._choose(move, self.entry.draft) if self._is_late else self._catch_up()
        self.trouble = error_sentence(error)

    def _catch_up(self) -> None:
        """The cards are kept, for the game as it is now."""
        self._seen, self._is_late, self.trouble, move = self._now, False, "", self._move
        is_known = self._now.timeline.find(move.id) or move.id == self._now.in_focus[0].id
        self._choose(move if is_known else replace(move, id=""), self.entry.draft)

    def _leave_move(self) -> None:
        self.list_moves() if self._from_list else self.done()


load_layout(__file__)
