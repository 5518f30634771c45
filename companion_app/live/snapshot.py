"""All that the fronts show of a game at one moment. It never changes, so any thread may read it."""

from dataclasses import dataclass
from pathlib import Path

from companion_app.camera.feed import CameraState, Feed
from companion_app.camera.plays.orders import Notice
from companion_app.game.commands import Stamp
from companion_app.game.corrections import Undoable
from companion_app.game.draft import Draft
from companion_app.game.inference import Line
from companion_app.game.moves import Move
from companion_app.game.questions import Prompt
from companion_app.game.referee import Attempt, Refusal
from companion_app.game.session import News, Proposal
from companion_app.game.setup import Setup
from companion_app.game.timeline import Timeline
from companion_app.live.pictures import Picture
from daifugo import InputError
from daifugo.records.record import Game
from daifugo.timing import Time


@dataclass(frozen=True)
class Snapshot:
    """A session and its camera. Every move in it has been stored."""

    number: int | None  # of the saved game
    stamp: Stamp
    timeline: Timeline
    in_focus: tuple[Move, Draft]
    drafts: dict[str, Draft]
    waiting: tuple[Attempt, ...]
    proposal: Proposal | None
    refusal: Refusal | None
    ask: Prompt | None
    undoable: Undoable | None
    news: News
    seconds_left: int | None
    time: Time  # what those seconds are made of
    banks: tuple[int, ...]  # each seat's, if the rules give any
    paused: bool
    camera: CameraState
    notice: Notice | None
    can_save: bool  # the last minute
    is_saving: bool
    saved: Path | InputError | None
    error: InputError | None
    picture: Picture | None = None  # of the cards that are asked about

    @staticmethod
    def of(feed: Feed, error: InputError | None = None, picture: Picture | None = None) -> "Snapshot":
        session, referee, saver = feed.session, feed.session.referee, feed.saver
        return Snapshot(
            number=session.journal.number,
            stamp=session.stamp,
            timeline=session.journal.timeline,
            in_focus=session.in_focus,
            drafts=dict(referee.drafts),
            waiting=tuple(referee.waiting),
            proposal=session.proposal,
            refusal=referee.refusal,
            ask=referee.ask,
            undoable=session.undoable,
            news=session.news,
            seconds_left=session.clock.seconds_left,
            time=session.clock.time,
            banks=session.clock.banks,
            paused=session.clock.paused,
            camera=feed.state,
            notice=feed.follower.notice,
            can_save=feed.minute is not None and feed.minute.size > 0,
            is_saving=saver is not None and saver.is_busy,
            saved=saver.outcome if saver else None,
            error=referee.unsaved or error,
            picture=picture,
        )

    @property
    def setup(self) -> Setup:
        return self.timeline.setup

    @property
    def game(self) -> Game:
        return self.timeline.game

    @property
    def moves(self) -> tuple[Move, ...]:
        return self.timeline.moves

    @property
    def lines(self) -> tuple[Line, ...]:
        return self.timeline.lines

    def draft_at(self, position: int) -> Draft:
        """With where its cards lie, if the camera saw it and it has not been changed since."""
        return self.timeline.draft_at(position, self.drafts.get(self.moves[position].id))
