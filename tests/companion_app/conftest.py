import pytest

from benchmarks.player import Player, open_own_window
from benchmarks.screenshots import NO_CAMERA


@pytest.fixture
def launch(monkeypatch):
    """Starts the app in the real window. Calling it again is a restart."""
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    monkeypatch.setattr("companion_app.ui.voice.desktop.DesktopVoice._open", lambda _voice: None)  # none is installed
    if not open_own_window():
        pytest.skip("the window tests need Xvfb and xdotool")
    running = []

    def start(camera=NO_CAMERA, size=(1280, 720), language="en"):
        while running:
            running.pop().quit()
        running.append(Player(camera and str(camera), language=language))
        running[0].resize(size)
        return running[0]

    yield start
    for player in running:
        player.quit()


@pytest.fixture
def player(launch):
    """On the Home screen."""
    player = launch()
    player.tap("Home screen")
    return player
