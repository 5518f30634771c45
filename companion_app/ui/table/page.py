"""The Table screen: the seats, the ruling, the camera and the moves of a live game."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future
from functools import partial
from pathlib import Path

from kivy.animation import Animation
from kivy.app import App
from kivy.clock import Clock
from kivy.properties import BooleanProperty, NumericProperty, ObjectProperty, StringProperty

from companion_app.camera.feed import LOST, OPENING
from companion_app.club.openings import takes_openings
from companion_app.game import commands as do
from companion_app.game.commands import Command, Stamp
from companion_app.game.draft import Draft
from companion_app.game.journal import Journal
from companion_app.game.moves import Kind, Move
from companion_app.game.notation import with_key
from companion_app.live.game import Begin, LiveGame
from companion_app.live.snapshot import Snapshot
from companion_app.live.workers import Job
from companion_app.present import controls
from companion_app.present.calls import Call, Caller
from companion_app.present.cues import cue_between
from companion_app.present.language import _, error_sentence
from companion_app.present.table import TableView, table_view
from companion_app.present.words.camera import camera_text, notice_text, saved_text
from companion_app.present.words.table import short_name
from companion_app.storage.settings import Settings
from companion_app.ui import theme
from companion_app.ui.look.felt import load_layout
from companion_app.ui.table import offers, seats  # noqa: F401 (the layout uses the seats)
from companion_app.ui.table.commentary import Commentary, Past
from companion_app.ui.table.entry import EntryPage
from companion_app.ui.table.parts import fill
from companion_app.ui.table.sheets import BombSheet, CountSheet
from companion_app.ui.widgets.basic import Page, on_ui_thread
from companion_app.ui.widgets.keypad import KeySheet, Offer
from daifugo import InputError
from daifugo.text import plain_cards
from vision.capture.sources import Frame, Source

_TROUBLE_SECONDS = 8
_TURNING_SECONDS = 0.4
_PREPARING_SECONDS = 0.02
_NEW_PLAY = Move(Kind.PLAY, "")


class TablePage(Page):
    """Shows each snapshot of a live game, and sends it what the players tap and type."""

    now = ObjectProperty(None, allownone=True, force_dispatch=True)  # the newest snapshot
    view = ObjectProperty(TableView(), rebind=True)
    caption = StringProperty()  # a line or two below the ruling, for whoever opened the screen to set
    trouble = StringProperty()
    notice = StringProperty()  # what the camera or the last correction has to say
    has_picture = BooleanProperty(False)
    has_sound = BooleanProperty(True)
    can_explain = BooleanProperty(False)
    turning = NumericProperty(1)  # from -1 to 1 while a revolution turns the table

    def __init__(self, folder: Path | None, begin: Begin, settings: Settings, source: Source) -> None:
        super().__init__()
        self._parts = [part.__self__ for part in self.ids.values()]  # or those that are off the screen would be lost
        self._app, self._is_stored = App.get_running_app(), folder is not None
        self.has_sound = self._app.settings.sound
        self._entry: EntryPage | None = None
        self._preparing = Clock.create_trigger(self._prepare, _PREPARING_SECONDS, interval=True)
        self._steps = self._prepare_entry()
        self._frame_shown: Frame | None = None
        self._had_camera = False
        self._saved = "", 0  # where the last minute went, and at which revision of the game
        self._forget_trouble = Clock.create_trigger(lambda _elapsed: self._complain(None), _TROUBLE_SECONDS)
        self._commentary = Commentary(self.ids.stage.show, self._app.show_trouble)
        self._caller = Caller()
        self._job = Job(on_ui_thread)
        self._hub = self._app.hub
        self._live = self._hub.open(
            partial(LiveGame, folder, begin, settings, source),
            show=lambda now: self._job.send(partial(self._show, now)),
            fail=lambda error: self._job.send(partial(self._app.show_home, error)),
        )
        self._preview = Clock.schedule_interval(self._show_newest_frame, 1 / 15)
        self.ids.camera.ids.viewer.bind(on_card=lambda _viewer, at: self.edit_play(at))
        self.bind(**dict.fromkeys(("wide", "low", "caption", "trouble"), self._arrange))
        self._arrange()

    def leave(self) -> None:
        self._job.cancelled.set()
        self._preview.cancel()
        self._preparing.cancel()
        if self._entry:
            self._entry.leave()
        for part in (self._commentary, self.ids.stage, self.ids.moves):
            part.close()
        self._app.announce(Call())
        self._hub.close()

    def typed(self, text: str) -> None:
        if (now := self.now) is None:
            return
        if text == " " and now.proposal:
            self._send(do.Declare(now.proposal.id), now.stamp)
        elif with_key(Draft(), plain_cards(text)[:1], now.setup.variant).cards:
            self._open_entry(now.in_focus[0] if now.proposal else _NEW_PLAY, Draft()).typed(text)

    # Showing

    def _show_newest_frame(self, _elapsed: float) -> None:
        frame = self._live.source.newest
        if frame and frame is not self._frame_shown and self.parent:
            self._frame_shown = frame
            self.ids.camera.ids.viewer.show_picture(frame.image, frame.image.shape[1::-1])

    def _show(self, now: Snapshot) -> None:
        before, self.now, view = self.now, now, table_view(now)
        if before is None and self._is_stored and now.setup.variant.spells_numbers:
            self._app.with_store(partial(Past.load, now.number or 0), self._know_past)
        elif before is None:
            self._commentary.past = Past()
        if view.is_reversed != self.view.is_reversed:
            self._turn_table(view.is_reversed, is_news=before is not None)
        self.view = view
        self.ids.seats.show(view.seats)
        self.ids.clock.show(now)
        self.ids.moves.show(view.rows)
        self._show_ruling(now, before)
        self._show_camera(now)
        self._arrange()
        cue = cue_between(before, now) if before else None
        is_record = cue == "valid" and self._commentary.is_record
        self._app.announce(self._caller.follow(now, is_record), "record" if is_record else cue)
        if self._entry and self._entry.parent:
            self._entry.show(now, view)
        elif before is None:
            self._preparing()

    def _show_ruling(self, now: Snapshot, before: Snapshot | None) -> None:
        question, panel = self.view.question, self.ids.question
        self._commentary.follow(now, self.view.ruling)
        self.can_explain = self._commentary.can_explain
        self.ids.stage.ids.cards.marked = question.about if question else None
        if question:
            progress = now.proposal.progress if now.proposal and question.topic == "proposal" else None
            panel.question, panel.progress = question, -1 if progress is None else progress
            panel.ids.answers.offer(offers.answers(question, partial(self._obey, now)))
        if now.picture and not (before and before.picture is now.picture):
            self.ids.picture.show_picture(now.picture.image, now.picture.image.shape[1::-1])

    def _know_past(self, past: Past) -> None:
        self._commentary.past = past
        self._commentary.follow(self.now, self.view.ruling)

    def _turn_table(self, is_reversed: bool, is_news: bool) -> None:
        felt = theme.LIT_REVERSED if is_reversed else theme.LIT_FELT
        Animation.cancel_all(self)
        self.turning = -1 if is_news else 1
        Animation(felt=felt, turning=1, duration=_TURNING_SECONDS * is_news, transition="out_quad").start(self)

    def _show_camera(self, now: Snapshot) -> None:
        camera, view = now.camera, self.ids.camera
        self.has_picture = camera.code not in (LOST, OPENING)
        self._had_camera |= self.has_picture
        view.is_well, view.health = camera.is_well, _("Camera is good") if camera.is_well else _("Check the camera")
        move, draft = now.in_focus
        is_newest = now.proposal or now.refusal or (now.lines and now.lines[-1].move.id == move.id)
        # Cards that wait for an answer may have gone, so those are outlined in a picture of their own.
        view.ids.viewer.show_slots(draft.slots if is_newest and not now.waiting else ())
        if (saved := saved_text(now.saved, now.is_saving)) != self._saved[0]:
            self._saved = saved, now.stamp.revision
        notices = [
            error_sentence(now.error) if now.error else controls.notice_line(now),
            # A table that plays with no camera is not warned of that all evening.
            camera_text(camera) * (self._had_camera and not camera.is_well),
            notice_text(now.notice),
            saved * (self._saved[1] == now.stamp.revision),
        ]
        self.notice = "\n".join(filter(None, notices))

    def _arrange(self, *_args: object) -> None:
        """For the screen's shape, and for what there is to show."""
        ids, now, question, wide = self.ids, self.now, self.view.question, self.wide
        is_held_up = question is not None and question.holds_up
        is_cramped = is_held_up and (self.low or not wide)
        tools = now and now.seconds_left is not None and ids.clock, ids.speaker, ids.menu
        camera, has_picture = self.has_picture and ids.camera, now is not None and now.picture is not None
        banner = self.view.banner and not (self.low and is_held_up) and ids.banner
        fill(self, ids.top, banner, not wide and ids.tools, ids.body, ids.foot)
        fill(ids.top, ids.seats, *(tools if wide else ()))
        fill(ids.tools, *(() if wide else (not is_cramped and camera, ids.pile, *tools)))
        fill(ids.body, ids.main, wide and not is_cramped and ids.side)
        fill(ids.side, wide and camera, ids.log)
        fill(ids.log, ids.moves, wide and ids.pile, ids.gap)
        fill(ids.main, ids.middle, (self.trouble or self.notice) and ids.notes, self.caption and ids.caption)
        fill(ids.middle, ids.play, question and ids.question)
        fill(ids.play, has_picture and ids.picture, ids.stage)
        ids.middle.orientation = "horizontal" if wide and is_held_up else "vertical"
        ids.play.size_hint_x = 0.7 if wide and is_held_up else 1
        if now:
            ids.actions.offer(offers.actions(now, question, partial(self._obey, now), wide, self.low))

    def _complain(self, error: InputError | None) -> None:
        self.trouble = error_sentence(error) if error else ""
        self._forget_trouble.cancel()
        if error:
            self._forget_trouble()

    # Acting

    def toggle_clock(self) -> None:
        self._send(do.PauseClock(), self.now.stamp)

    def toggle_sound(self) -> None:
        self.has_sound = not self.has_sound
        self._app.remember(sound=self.has_sound)
        self._app.announce(Call())

    def explain(self) -> None:
        self._commentary.look_for_prime(self.now)

    def open_menu(self) -> None:
        if (now := self.now) is None:
            return
        sheet = KeySheet(note=camera_text(now.camera) * (not now.camera.is_well))
        keys = [
            Offer(_("Rules"), self._show_rules, "book"),
            *[Offer(_("Was there a prime?"), self.explain, "hint")] * self.can_explain,
            Offer(_("All moves"), lambda: self._open_entry(*now.in_focus).list_moves(), "search"),
            *[Offer(_("Standings"), partial(self._show_result, now), "crown")] * self._has_standings(now),
            *[Offer(_("Opening hands"), partial(self._show_openings, now.number or 0), "cards")]
            * self._takes_openings(now),
            *offers.menu(now, partial(self._obey, now)),
            Offer(_("Turn the sound off") if self.has_sound else _("Turn the sound on"), self.toggle_sound, "speaker"),
            *[Offer(_("Phones"), self._show_phones, "phone")] * self._app.has_link,
            *[Offer(_("Resign"), partial(self._ask_who_resigns, now), "close")] * bool(controls.resignations(now)),
            Offer(_("Leave the table"), self._app.show_home, "home"),
        ]
        sheet.show(_("Menu"), (), [*sheet.closing(keys), Offer(_("Back to the game"), sheet.go_back, gold=True)])

    def _ask_who_resigns(self, now: Snapshot) -> None:
        sheet = KeySheet()
        keys = [Offer(short_name(name), partial(self._obey, now, key)) for name, key in controls.resignations(now)]
        sheet.show(_("Who resigns?"), (), [*sheet.closing(keys), sheet.cancel])

    def open_seat(self, seat: int) -> None:
        now, sheet = self.now, KeySheet()
        name = now.game.players[seat]
        keys = [Offer(text, partial(self._obey, now, key)) for text, key in controls.seat_controls(now, seat)]
        if now.game.standings.is_in(seat):
            recount = partial(CountSheet, name, lambda count: self._send(do.SetCount(seat, count), now.stamp))
            keys.append(Offer(_("Set the count"), recount))
        sheet.show(name, (), [*sheet.closing(keys), sheet.cancel])

    def edit_play(self, at: int | None = None) -> None:
        entry = self._open_entry(*self.now.in_focus)
        if at is not None:
            entry.correct(at)

    def _obey(self, now: Snapshot, key: Command | controls.Open) -> None:
        match key:
            case controls.Open("enter"):
                # Cards that the camera is proposing become this play, and not a second one.
                self._open_entry(*(self.now.in_focus if self.now.proposal else (_NEW_PLAY, Draft())))
            case controls.Open("edit", count):
                self.edit_play(count - 1 if count else None)
            case controls.Open("bomb", count):
                BombSheet(now.game.players, count, lambda text: self._send(do.Answer(text), now.stamp))
            case controls.Open("left", move=move):
                seat = next(line.seat for line in reversed(now.lines) if line.move.id == move and line.play)
                CountSheet(now.game.players[seat or 0], lambda left: self._send(do.SayLeft(move, left), now.stamp))
            case controls.Open():
                self._show_result(now)
            case _:
                self._send(key, now.stamp)

    def _send(self, command: Command, stamp: Stamp, done: Callable[[InputError | None], None] | None = None) -> None:
        """`done` gets the reason if it was not carried out. By default a line below the ruling shows that."""

        def settled(future: Future[None]) -> None:
            error = future.exception()
            self._job.send(partial(done or self._complain, error if isinstance(error, InputError) else None))

        self._live.perform(command.sent(stamp, "window")).add_done_callback(settled)

    # The keypad. Making it takes longer than a tap may, so it is made once, a little in each frame.

    def _prepare_entry(self) -> Iterator[None]:
        self._entry = EntryPage(self.now, self._send, self._close_entry)
        yield
        yield from self._entry.prepare(self.view, self.size)

    def _prepare(self, _elapsed: float = 0) -> bool:
        """Takes one step, and says whether there may be more."""
        return next(self._steps, False) is None

    def _open_entry(self, move: Move, draft: Draft) -> EntryPage:
        while self._prepare():
            pass
        assert self._entry
        self._entry.open(self.now, self.view, move, draft)
        self._app.show(self._entry)
        return self._entry

    def _close_entry(self) -> None:
        self._complain(None)
        self._app.show(self)

    # Other pages, over a game that goes on. Few games need them, so they are loaded when they are opened.

    def _show_rules(self) -> None:
        from companion_app.ui.learn.rules_sheet import show_rules

        show_rules(self.now.setup)

    def _show_phones(self) -> None:
        from companion_app.ui.screens.phones import PhonesPage

        self._app.show(PhonesPage(partial(self._app.show, self)))

    def _takes_openings(self, now: Snapshot) -> bool:
        return self._is_stored and bool(now.number) and takes_openings(now.setup)

    def _show_openings(self, number: int) -> None:
        """The table is left meanwhile, which stops its camera and its clock."""
        self._app.show_openings(number, partial(self._app.open_game, partial(Journal.open, number=number)))

    def _has_standings(self, now: Snapshot) -> bool:
        return self._is_stored and bool(now.setup.series and now.setup.seated and now.number)

    def _show_result(self, now: Snapshot) -> None:
        from companion_app.ui.club.standings import StandingsPage

        self._app.show(StandingsPage(now.setup.series, partial(self._app.show, self), now))


load_layout(__file__)
