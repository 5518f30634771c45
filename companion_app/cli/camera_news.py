"""Prints how the camera is doing, and which cards it did not count."""

from companion_app.camera.feed import LOST, CameraState, Feed
from companion_app.camera.plays.orders import Fate, Notice
from companion_app.cli.output import Output
from companion_app.present.language import _, error_text
from companion_app.present.words.camera import camera_text, notice_text
from vision.track.health import Health


class CameraNews:
    """Tells each change in the camera's state once. That a file begins well is no news."""

    def __init__(self, feed: Feed, output: Output, is_live: bool, tells_old: bool = True) -> None:
        self._feed, self._output, self._tells_old = feed, output, tells_old
        self._told = CameraState() if is_live else CameraState(Health.GOOD)
        self._notice: Notice | None = None

    def update(self) -> None:
        state, follower = self._feed.state, self._feed.follower
        at = round(follower.time, 2)
        if state.code != self._told.code:
            cause = {"cause": error_text(state.cause)} if state.cause else {}
            self._output.notice(self._text(state), t=at, camera=state.code, **cause)
            self._told = state
        if (notice := follower.notice) and notice != self._notice and (self._tells_old or notice.kind != Fate.OLD):
            self._notice = notice
            self._output.notice(notice_text(notice), t=at, not_counted=notice.kind, cards=[*map(str, notice.cards)])

    def _text(self, state: CameraState) -> str:
        if state.code == LOST and state.cause:
            return error_text(state.cause) + " " + _("(trying again; moves can be typed meanwhile)")
        return camera_text(state) + (f" ({error_text(state.cause)})" if state.cause else "")
