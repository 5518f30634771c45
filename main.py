"""Where the Android package starts; Buildozer wants it here. On a computer, run `daifugo`."""

from companion_app.ui.android import run

if __name__ == "__main__":
    run()
