"""The camera in words: its name, its health line, what it saw and did not count, and the saved minute."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from companion_app.camera.feed import FAILING, SKIPPED, CameraState
from companion_app.camera.plays.orders import Fate, Notice
from companion_app.present.language import _, error_sentence, error_text, later
from companion_app.present.words.table import card_text
from daifugo import InputError
from vision.capture.devices import FRONT, REAR, Device
from vision.capture.framing import Hint
from vision.track.health import Health

HINTS = {
    Hint.DARK: later("It is too dark. Turn on a light."),
    Hint.FAR: later("The cards are too small. Bring the camera closer."),
    Hint.STEEP: later("The view is too slanted. Raise the camera and point it down."),
}
STATES: dict[str, str] = {
    Health.GOOD: later("Camera: good"),
    Health.DARK: HINTS[Hint.DARK],
    Health.COVERED: later("The camera is covered. Move what is in its way."),
    Health.FROZEN: later("The picture has frozen. Reconnect the camera."),
    Health.BLURRED: later("The picture is blurred. Wipe the lens, or move the camera back."),
    Health.SHAKY: later("The camera is shaking. Put it on a stand."),
    Health.FAR: HINTS[Hint.FAR],
    Health.STEEP: HINTS[Hint.STEEP],
    Health.EDGE: later("Cards are cut off by the picture's edge. Slide them towards the middle."),
    SKIPPED: later("A picture could not be read, and was skipped. Check the last play."),
    FAILING: later("The pictures cannot be read. Enter plays by hand, or restart the app."),
}
_SIDES = {REAR: later("Rear camera"), FRONT: later("Front camera")}
_MOST_CARDS = 8


def camera_names(devices: Iterable[Device]) -> dict[str, str]:
    """By source. A second camera of the same name is numbered."""
    names, counts = {}, Counter[str]()
    for device in devices:
        name = _(_SIDES[device.name]) if device.name in _SIDES else device.name
        counts[name] += 1
        names[device.source] = name if counts[name] == 1 else f"{name} ({counts[name]})"
    return names


def camera_text(state: CameraState) -> str:
    """Good, or what is wrong and what to do."""
    if state.is_back:
        return _("The camera is back. Check that no play was missed.")
    if state.code in STATES:
        return _(STATES[state.code])
    if state.cause is None:
        return _("Opening the camera…")
    return _("{cause}. Check the camera, or go on by tapping.", cause=error_sentence(state.cause))


def notice_text(notice: Notice | None) -> str:
    if notice is None:
        return ""
    cards = " ".join([*map(card_text, notice.cards[:_MOST_CARDS]), *["…"] * (len(notice.cards) > _MOST_CARDS)])
    if notice.kind == Fate.OLD:
        return _("Lay there already, so not counted: {cards}", cards=cards or "?")
    return _("Taken back before the ruling: {cards}", cards=cards or "?")


def saved_text(outcome: Path | InputError | None, is_saving: bool = False) -> str:
    if isinstance(outcome, Path):
        return _("The last minute is saved in {path}", path=outcome)
    if outcome:
        return _("The last minute was not saved: {cause}", cause=error_text(outcome))
    return _("Saving the last minute…") if is_saving else ""
