"""The Edit screen: enters a play by hand, or corrects any move of the game."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import groupby

from kivy.properties import BooleanProperty, ObjectProperty, StringProperty

from companion_app.game.commands import Command
from companion_app.game.draft import SIGNS, Draft, Slot
from companion_app.game.moves import Kind, Move
from companion_app.live.game import Action, Snapshot
from companion_app.present.language import _
from companion_app.present.words.table import SUIT_SIGNS, move_text, names
from companion_app.ui.widgets.basic import BACKSPACE, ENTER, ESCAPE, Choice, Page
from companion_app.ui.widgets.card_editor import CardEditor, card_choices, suit_choices
from daifugo.text import plain_cards


class EditPage(Page):
    listing = BooleanProperty(False)  # the game's moves, instead of one of them
    draft = ObjectProperty(Draft(), rebind=True)
    heading = StringProperty()

    def __init__(
        self, now: Snapshot, move: Move, draft: Draft, do: Callable[[Action], None], done: Callable[[], None]
    ) -> None:
        super().__init__()
        self._now, self._do, self.done = now, do, done
        self._is_prime = now.setup.is_prime
        self._suit = "" if self._is_prime else "S"
        self._from_list = False
        self._choose(move, draft)

    def show(self, now: Snapshot) -> None:
        before, self._now = self._now, now
        if self.listing and before.lines is not now.lines:
            self.list_moves()

    def list_moves(self) -> None:
        """Newest first. A move that a correction has made impossible is marked, with the reason."""
        self.listing, self.heading = True, _("Tap a move to change it.")
        rows, lines_by_move = [], groupby(self._now.lines, key=lambda line: line.move.id)
        lines = {move_id: list(its_lines) for move_id, its_lines in lines_by_move}
        for number, move in enumerate(self._now.moves, 1):
            fits = all(line.ruling.accepted for line in lines.get(move.id, ()))
            text = move_text(lines.get(move.id, ()), self._now.setup)
            text = text if fits else _("No longer fits: {move}", move=text)
            rows.append((f"{number}. {text}", partial(self._pick, move), not fits))
        self.ids.moves.show(rows[::-1])

    def _pick(self, move: Move) -> None:
        self._from_list = True
        self._choose(move, self._now.draft_of(move))

    def _choose(self, move: Move, draft: Draft) -> None:
        self.listing, self._move = False, move
        ids = [one.id for one in self._now.moves]
        stored = move.id in ids
        self.heading = _("Move {number}", number=ids.index(move.id) + 1) if stored else _("New play")
        is_play = move.kind == Kind.PLAY
        actions: list[Choice] = []
        if self._now.setup.seated and (is_play or move.kind in (Kind.PASS, Kind.DRAW)):
            who = _("On turn") if move.seat is None else names(self._now.setup)[move.seat]
            actions.append((_("By: {player}", player=who), self._next_seat))
        lead: Choice = _("As a lead"), lambda: self._choose(replace(self._move, lead=not self._move.lead), self.draft)
        actions += [lead] * is_play
        if stored:
            actions += [(_("Pass before it"), self._insert_pass)] * self._now.setup.seated
            actions.append((_("Remove move"), self._remove))
        self.ids.actions.offer([*actions, (_("Save"), self.save)], lead[0] if move.lead else "")
        self._offer_keypad(self._suit)
        self.edit(draft)

    def _offer_keypad(self, suit: str) -> None:
        self._suit = suit
        keys = card_choices(lambda card: self._append(Slot(card)), suit)
        signs: list[Choice] = [(sign, partial(self._append, Slot(sign=sign))) for sign in SIGNS]
        keys += (
            [*signs, (_("Flip"), lambda: self.edit(self.draft.flip()))]
            if self._is_prime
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
            CardEditor(self.draft, at, self.edit, self._is_prime).open(animation=False)

    def typed(self, text: str) -> None:
        for char in plain_cards(text) if self._move.kind == Kind.PLAY and not self.listing else "":
            self.edit(self.draft.typed(char))

    def pressed(self, key: int) -> None:
        if action := {BACKSPACE: self._delete_last, ENTER: self.save, ESCAPE: self.done}.get(key):
            action()

    def _append(self, slot: Slot) -> None:
        self.edit(self.draft.append(slot))

    def _delete_last(self) -> None:
        self.edit(self.draft.remove(len(self.draft.slots) - 1))

    def _next_seat(self) -> None:
        seats = [None, *range(len(self._now.game.players))]
        seat = seats[(seats.index(self._move.seat) + 1) % len(seats)]
        self._choose(replace(self._move, seat=seat, seat_in_doubt=False), self.draft)

    def save(self) -> None:
        move, draft = self._move, self.draft
        if self.listing:
            return
        if move.kind in (Kind.PASS, Kind.DRAW):
            self._finish(lambda feed: feed.perform(Command("give", move=move.id, seat=move.seat)))
        elif move.kind != Kind.PLAY:
            self._leave_move()  # it has nothing that can be changed
        elif not draft.cards:
            self.heading = _("Tap the cards in order.")
        elif (unnamed := draft.first_unnamed(needs_suit=not self._is_prime)) is not None:
            self.correct(unnamed)
        elif self._is_prime and draft.card_count > 1 and (joker := draft.first_open_joker) is not None:
            self.edit(draft.vouched())
            self.correct(joker)
        else:
            self._finish(lambda feed: feed.put(move, draft.vouched()))

    def _insert_pass(self) -> None:
        move_id = self._move.id
        self._finish(lambda feed: feed.perform(Command("pass_before", move=move_id)))

    def _remove(self) -> None:
        move_id = self._move.id
        self._finish(lambda feed: feed.perform(Command("remove", move=move_id)))

    def _finish(self, action: Action) -> None:
        self._do(action)
        self._leave_move()

    def _leave_move(self) -> None:
        self.list_moves() if self._from_list else self.done()
