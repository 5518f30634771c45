"""Several fronts, each with a view that may be out of date, send whatever their keys offer."""

from contextlib import suppress
from dataclasses import replace

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from companion_app.game import commands as do
from companion_app.game.journal import Journal
from companion_app.game.notation import typed_draft
from companion_app.game.session import Session
from companion_app.game.setup import make_setup
from companion_app.storage.games import Store
from daifugo import InputError, Record, replay
from tests.table import Clock

FRONTS = st.sampled_from(["window", "phone", "tablet"])
PLAYS = {
    "prime": ["2", "3", "7", "K", "X", "57", "9A", "AX", "97", "6=2*3"],
    "classic": ["3S", "4H", "6D", "8D", "9C", "JC", "KH", "2S", "5S 5H", "9D X"],
}
NUMBERS = st.integers(0, 9)


class Table(RuleBasedStateMachine):
    """`makers` has the seat that each move's sender meant, or that the players were later told of."""

    @initialize(game=st.sampled_from(list(PLAYS)), hands=st.sampled_from([(2, 3, 4), (9, 9, 9)]))
    def begin(self, game, hands):
        self.store, self.clock, self.plays = Store(None), Clock(), PLAYS[game]
        setup = replace(make_setup(game, None, "ABC", hands), clock=True)
        self.session = Session(Journal.begin(self.store, setup), self.clock)
        self.views, self.makers = {}, {}

    def view(self, front):
        return self.views.setdefault(front, (self.session.stamp, self.session.journal.moves))

    def send(self, front, command, meant=None):
        """A front looks again after each of its own commands."""
        stamp, referee = self.view(front)[0], self.session.referee
        known = {move.id for move in (*self.session.journal.moves, *(one.move for one in referee.unsettled))}
        with suppress(InputError):
            self.session.perform(command.sent(stamp, front))
            for move in (*self.session.journal.moves, *(one.move for one in referee.unsettled)):
                if move.id not in known and move.id not in self.makers:
                    self.makers[move.id] = meant
            if isinstance(command, do.Reassign):
                self.makers[command.move] = command.seat
            if isinstance(command, do.Undo) and self.session.news.undone.kind == "correction":
                # Whatever that correction removed comes back as it was.
                for move, seat in self.session.journal.timeline.owners(0):
                    self.makers[move.id] = self.makers[move.id] if move.id in known else seat
            for position, seat in self.session.news.reassigned if not isinstance(command, do.HoldClock) else ():
                self.makers[self.session.journal.moves[position].id] = seat
        del self.views[front]

    def move_seen_by(self, front, number):
        moves = self.view(front)[1]
        return moves[number % len(moves)].id if moves else "none"

    @rule(front=FRONTS)
    def look(self, front):
        self.views.pop(front, None)
        self.view(front)

    @rule(front=FRONTS, number=NUMBERS)
    def play(self, front, number):
        draft = typed_draft(self.plays[number], self.session.setup.variant)
        self.send(front, do.Play(draft=draft), meant=self.view(front)[0].seat)

    @rule(front=FRONTS, command=st.sampled_from([do.Pass(), do.Draw(), do.TimeUp(), do.ClearField()]))
    def take_turn(self, front, command):
        self.send(front, command, meant=self.view(front)[0].seat)

    @rule(front=FRONTS, command=st.sampled_from([do.Undo(), do.Answer("7"), do.Answer("no"), do.SkipAnswer()]))
    def undo_or_answer(self, front, command):
        self.send(front, command)

    @rule(front=FRONTS, number=NUMBERS, kind=st.sampled_from([do.Remove, do.InsertPass, do.Flip, do.SayLeft]))
    def correct(self, front, number, kind):
        self.send(front, kind(self.move_seen_by(front, number)))

    @rule(front=FRONTS, number=NUMBERS, other=NUMBERS)
    def change_cards(self, front, number, other):
        move_id, draft = self.move_seen_by(front, number), typed_draft(self.plays[other], self.session.setup.variant)
        seat = next((move.seat for move in self.view(front)[1] if move.id == move_id), None)
        self.send(front, do.Play(move_id, draft, seat))

    @rule(front=FRONTS, number=NUMBERS, seat=st.integers(0, 2))
    def give_to(self, front, number, seat):
        self.send(front, do.Reassign(self.move_seen_by(front, number), seat))

    @rule(seconds=st.sampled_from([0.1, 1, 61]))
    def wait(self, seconds):
        self.clock.now += seconds
        on_turn = self.session.stamp.seat
        self.session.tick(0)
        if self.session.tick(seconds) and not self.session.referee.refusal:
            self.makers[self.session.journal.moves[-1].id] = on_turn

    @rule()
    def restart(self):
        before = self.session.journal
        self.session = Session(Journal.open(self.store, before.number), self.clock)
        assert self.session.journal.timeline == before.timeline

    @invariant()
    def every_move_belongs_to_whoever_made_it(self):
        for move, seat in self.session.journal.timeline.owners(0):
            if self.makers.get(move.id) is None:  # its sender named no seat, as for a pass that is put in
                self.makers[move.id] = seat
            assert seat in (None, self.makers[move.id]), move

    def teardown(self):
        if hasattr(self, "session"):
            journal = self.session.journal
            events = tuple(line.event for line in journal.lines if line.ruling.accepted)
            assert replay(Record(journal.setup.start, events)).game == journal.game
            while journal.last_change:
                journal.undo()
            assert journal.moves == ()


TestTable = Table.TestCase
TestTable.settings = settings(max_examples=200, stateful_step_count=40)
