"""Takes the place of PyInstaller's hook, which opens a window to list Kivy's providers and so needs a screen."""

from kivy.tools.packaging import pyinstaller_hooks as hooks

_PROVIDERS = (
    "audio.audio_sdl2",
    "clipboard.clipboard_dummy",
    "clipboard.clipboard_sdl2",
    "clipboard.clipboard_winctypes",
    "clipboard.clipboard_xclip",
    "image.img_sdl2",
    "image.img_tex",
    "text.text_sdl2",
    "window.window_sdl2",
)

hooks.add_dep_paths()
datas, excludedimports = hooks.datas, hooks.excludedimports
hiddenimports = [*hooks.kivy_modules, *hooks.get_factory_modules(), *(f"kivy.core.{name}" for name in _PROVIDERS)]
