"""`daifugo watch FOLDER`: a saved minute, judged again from its observations."""

import json
from contextlib import closing
from difflib import SequenceMatcher
from pathlib import Path

from companion_app.camera.feed import Feed
from companion_app.camera.follower import Follower
from companion_app.camera.frame_reader import SeenFrame
from companion_app.camera.last_minute import rulings_since
from companion_app.camera.taps import LOSE_SIGHT, command_of
from companion_app.cli.camera_news import CameraNews
from companion_app.cli.output import DOES_NOT_REPLAY, Output
from companion_app.cli.transcript import Transcript
from companion_app.game.commands import command_from_json
from companion_app.game.inference import Line
from companion_app.game.journal import Journal
from companion_app.game.moves import Move
from companion_app.game.questions import Prompt
from companion_app.game.session import Session
from companion_app.game.setup import Setup
from companion_app.present.language import _, error_text
from companion_app.present.words.table import field_text
from companion_app.storage.checking import Json, checked
from companion_app.storage.games import Store
from companion_app.storage.minutes import Minute, checking, read_minute
from companion_app.storage.schemas import StoredMove, StoredSetup, StoredSplice
from daifugo import InputError
from vision.track.observations import Observation


def rewatch(source: str, output: Output) -> None:
    """No network is run, no input is read and no game is stored."""
    with closing(Store(None)) as store:
        try:
            again = Rewatch(read_minute(Path(source)), store, output)
        except InputError as error:
            output.error({"source": source, "ok": False, "ranking": None}, source, error)
        else:
            again.run()
            again.close(source)


def _journal_of(start: Json, store: Store) -> Journal:
    """The game as the minute begins, with its last changes made one by one so that Undo takes back what it did."""
    journal = Journal.begin(store, Setup.from_stored(checked(start["setup"], StoredSetup)))
    for move in checked(start["moves"], list[StoredMove]):
        journal.commit(journal.timeline.adding(Move.from_stored(move)))
    for change in checked(start.get("changes", []), list[StoredSplice]):
        journal.commit(journal.timeline.spliced(change.at, change.removed, [*map(Move.from_stored, change.moves)]))
    return journal


class Rewatch:
    """One saved minute, played again. All of it is checked before any of it is printed."""

    def __init__(self, minute: Minute, store: Store, output: Output) -> None:
        start = minute.start
        with checking("minute.json"):
            self._journal = _journal_of(start, store)
            self._moves, self._session = self._journal.moves, Session(self._journal)
            self._follower = Follower(self._session, checked(start["delay"], float), checked(start["by_tap"], bool))
            if start["flipped"]:
                self._follower.flip()
        with checking("observations.jsonl"):
            self._observations = [Observation.from_json(json.loads(line)) for line in minute.observations]
        with checking("taps.jsonl"):
            self._taps: dict[int, list[Json]] = {}
            for tap in minute.taps:
                if tap["do"] != LOSE_SIGHT:
                    command_from_json(tap)
                self._taps.setdefault(int(tap["after"]), []).append(tap)
        with checking("rulings.jsonl"):
            self._saved = [self._gist(ruling) for ruling in minute.rulings]
        self._output, self._transcript = output, Transcript(self._follower, output, waits=True)
        self._refused: list[Line] = []
        self._asked: Prompt | None = None

    def run(self) -> None:
        feed = Feed(self._follower)
        # The cards that lie there as the minute begins were counted at the time.
        news = CameraNews(feed, self._output, is_live=False, tells_old=False)
        for count, observation in enumerate(self._observations, 1):
            feed.take(SeenFrame(observation.time, observation))
            news.update()
            self._tell()
            for tap in self._taps.get(count, ()):
                self._tap(tap, feed)
                self._tell()
        self._transcript.update(everything=True)

    def close(self, source: str) -> None:
        now = [self._gist(ruling) for ruling in rulings_since(self._moves, self._journal.lines, self._refused)]
        for kind, first, end, at, until in SequenceMatcher(None, self._saved, now, autojunk=False).get_opcodes():
            if kind != "equal":
                was, is_now = (", ".join(part) or _("None") for part in (self._saved[first:end], now[at:until]))
                self._output.notice(_("Saved: {was}. Now: {now}.", was=was, now=is_now))
        is_same, game, players = now == self._saved, self._journal.game, self._journal.setup.names
        self._output.status = max(self._output.status, 0 if is_same else DOES_NOT_REPLAY)
        ranking = [players[seat] for seat in game.ranking] if game.ranking and players else None
        verdict = (
            _("The rulings are the same as the saved ones.")
            if is_same
            else _("The rulings differ from the saved ones.")
        )
        data = {"source": source, "ranking": ranking, "ok": is_same, "error": None if is_same else verdict}
        self._output.line(data, f"{field_text(game, players)} · {verdict}")

    def _tap(self, tap: Json, feed: Feed) -> None:
        try:
            if tap["do"] == LOSE_SIGHT:
                self._follower.lose_sight()
                self._session.propose(None)
            else:
                feed.perform(command_of(tap, self._session))
        except InputError as error:
            self._output.notice(_("A saved tap no longer fits: {cause}", cause=error_text(error)))

    def _tell(self) -> None:
        ask, refusal = self._session.referee.ask, self._session.referee.refusal
        if refusal and refusal.declared and not (self._refused and self._refused[-1] is refusal.line):
            self._refused.append(refusal.line)
        if ask and ask != self._asked:
            self._transcript.note_question(ask)
        self._asked = ask
        self._transcript.update()

    def _gist(self, ruling: Json) -> str:
        """All but its time."""
        players, seat = self._journal.setup.names, ruling["seat"]
        player = players[seat] if players and seat is not None else ""
        return " ".join(filter(None, [player, ruling["play"], ruling["verdict"], ruling["reason"]]))
