"""`daifugo watch FOLDER`: a saved minute, judged again from its observations."""

import json
from contextlib import closing
from difflib import SequenceMatcher
from pathlib import Path

from companion_app.camera.feed import Feed
from companion_app.camera.follower import Follower
from companion_app.camera.frame_reader import SeenFrame
from companion_app.camera.last_minute import rulings_since
from companion_app.camera.taps import LOSE_SIGHT, tap_from_json, with_id
from companion_app.cli.camera_news import CameraNews
from companion_app.cli.output import DOES_NOT_REPLAY, Output
from companion_app.cli.transcript import Transcript
from companion_app.game.commands import Command, perform
from companion_app.game.inference import Line
from companion_app.game.journal import Journal
from companion_app.game.moves import Move
from companion_app.game.questions import Prompt
from companion_app.game.referee import Referee
from companion_app.game.setup import Setup
from companion_app.present.language import _, error_text
from companion_app.present.words.table import field_text, names
from companion_app.storage.games import Json, Store
from companion_app.storage.minutes import Minute, checking, read_minute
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


class Rewatch:
    """One saved minute, played again. All of it is checked before any of it is printed."""

    def __init__(self, minute: Minute, store: Store, output: Output) -> None:
        start = minute.start
        with checking("minute.json"):
            self._moves = [Move.from_json(move) for move in start["moves"]]
            self._match = Journal.begin(store, Setup.from_json(start["setup"]))
            for move in self._moves:
                self._match.add(move)  # one at a time, as Undo takes them back
            self._follower = Follower(Referee(self._match), float(start["delay"]), bool(start["by_tap"]))
            if start["flipped"]:
                self._follower.flip()
        with checking("observations.jsonl"):
            self._observations = [Observation.from_json(json.loads(line)) for line in minute.observations]
        with checking("taps.jsonl"):
            self._taps: dict[int, list[Command]] = {}
            for tap in minute.taps:
                self._taps.setdefault(int(tap["after"]), []).append(tap_from_json(tap))
        with checking("rulings.jsonl"):
            self._saved = [self._gist(ruling) for ruling in minute.rulings]
        self._output, self._transcript = output, Transcript(self._follower, output, waits=True)
        self._refused: list[Line] = []
        self._asked: Prompt | None = None

    def run(self) -> None:
        feed = Feed(self._follower)
        news = CameraNews(feed, self._output, is_live=False)
        for count, observation in enumerate(self._observations, 1):
            feed.take(SeenFrame(observation.time, observation))
            news.update()
            self._tell()
            for command in self._taps.get(count, ()):
                self._tap(command)
                self._tell()
        self._transcript.update(everything=True)

    def close(self, source: str) -> None:
        now = [self._gist(ruling) for ruling in rulings_since(self._moves, self._match.lines, self._refused)]
        for kind, first, end, at, until in SequenceMatcher(None, self._saved, now, autojunk=False).get_opcodes():
            if kind != "equal":
                was, is_now = (", ".join(part) or _("None") for part in (self._saved[first:end], now[at:until]))
                self._output.notice(_("Saved: {was}. Now: {now}.", was=was, now=is_now))
        is_same, game, players = now == self._saved, self._match.game, names(self._match.setup)
        self._output.status = max(self._output.status, 0 if is_same else DOES_NOT_REPLAY)
        ranking = [players[seat] for seat in game.ranking] if game.ranking and players else None
        verdict = (
            _("The rulings are the same as the saved ones.")
            if is_same
            else _("The rulings differ from the saved ones.")
        )
        data = {"source": source, "ranking": ranking, "ok": is_same, "error": None if is_same else verdict}
        self._output.line(data, f"{field_text(game, players)} · {verdict}")

    def _tap(self, command: Command) -> None:
        try:
            if command == LOSE_SIGHT:
                self._follower.lose_sight()
            else:
                perform(with_id(command, self._follower), self._follower)
        except InputError as error:
            self._output.notice(_("A saved tap no longer fits: {cause}", cause=error_text(error)))

    def _tell(self) -> None:
        ask, refusal = self._follower.referee.ask, self._follower.referee.refusal
        if refusal and refusal.declared and not (self._refused and self._refused[-1] is refusal.line):
            self._refused.append(refusal.line)
        if ask and ask != self._asked:
            self._transcript.note_question(ask)
        self._asked = ask
        self._transcript.update()

    def _gist(self, ruling: Json) -> str:
        """All but its time."""
        players, seat = names(self._match.setup), ruling["seat"]
        player = players[seat] if players and seat is not None else ""
        return " ".join(filter(None, [player, ruling["play"], ruling["verdict"], ruling["reason"]]))
