"""Starts the app on Android. docs/android.md says what each step rests on."""

import os
from pathlib import Path

from companion_app.present.language import set_language, system_language
from companion_app.ui.launch import prepare_kivy


def prepare_android() -> None:
    from jnius import autoclass

    activity = autoclass("org.kivy.android.PythonActivity").mActivity
    # Not the folder of the app's code, which an update empties.
    home = Path(activity.getFilesDir().getAbsolutePath(), "daifugo")
    shared = activity.getExternalFilesDir(None)  # a computer reaches it over USB; null with no storage
    os.environ["DAIFUGO_HOME"] = str(home)
    os.environ["DAIFUGO_DOCUMENTS"] = shared.getAbsolutePath() if shared else str(home)
    os.environ["DAIFUGO_MINUTES"] = str(Path(os.environ["DAIFUGO_DOCUMENTS"], "minutes"))
    os.environ["LANGUAGE"] = autoclass("java.util.Locale").getDefault().getLanguage()
    set_language(system_language())


def run() -> None:
    prepare_android()
    prepare_kivy(is_android=True)
    from companion_app.ui.android_app import AndroidApp

    app = AndroidApp()
    try:
        app.run()
    finally:
        app.close_workers()
