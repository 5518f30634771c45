"""The commands and their options. docs/commands.md is their contract.

Each command imports its own work, so that `judge` does not wait for OpenCV or Kivy.
"""

import io
import os
import sys
from contextlib import closing
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from companion_app.cli.output import UNREADABLE, Output, printable
from companion_app.referee.position import Position, make_position
from companion_app.words.language import _, set_language, system_language
from daifugo import InputError

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)


class GameName(StrEnum):
    PRIME = "prime"
    CLASSIC = "classic"


class Language(StrEnum):
    EN = "en"
    JA = "ja"


Json = Annotated[bool, typer.Option("--json", help="Print JSON Lines and nothing else.")]
Game = Annotated[GameName, typer.Option(case_sensitive=False, help="Which game to judge.")]
Rules = Annotated[str | None, typer.Option(metavar="PRESET", help="The preset; basic or house by default.")]
On = Annotated[str | None, typer.Option(metavar="FIELD", help="The play to beat.")]
Revolution = Annotated[bool, typer.Option("--revolution", help="A revolution is in force.")]
Lang = Annotated[Language | None, typer.Option(help="The language; the system's by default.")]


def _begin(lang: Language | None, as_json: bool) -> Output:
    if lang:
        set_language(lang.value)
    return Output(as_json)


def _position(output: Output, game: GameName, rules: str | None, on: str | None, revolution: bool) -> Position:
    try:
        return make_position(game.value, rules, on, revolution)
    except InputError as error:
        output.error({}, "daifugo", error)
        raise typer.Exit(UNREADABLE) from None


@app.callback(invoke_without_command=True)
def window(
    context: typer.Context,
    camera: Annotated[str | None, typer.Option(metavar="SOURCE", help="A camera number, stream or video file.")] = None,
    picture: Annotated[Path | None, typer.Option(help="Start on this picture instead.")] = None,
    lang: Lang = None,
) -> None:
    """A camera referee for Prime Daifugō and classic Daifugō. With no command, it opens the app."""
    set_language(lang.value if lang else system_language())
    if context.invoked_subcommand is None:
        from companion_app.ui.launch import open_window

        if not open_window(camera, picture, lang and lang.value):
            print(_("There is no display to open a window on, so this runs in the terminal."), file=sys.stderr)
            scan([str(picture)]) if picture else demo()


@app.command()
def demo(json: Json = False, lang: Lang = None) -> None:
    """Referee a short filmed game that comes with the app."""
    from companion_app.cli.watch import Keyboard, watch_source
    from companion_app.demo import CLIP, demo_setup
    from companion_app.referee.match import Match
    from companion_app.storage.store import Store

    output = _begin(lang, json)
    with closing(Store(None)) as store:
        watch_source(str(CLIP), lambda: Match.begin(store, demo_setup()), Keyboard(()), output)
    raise typer.Exit(output.status)


@app.command()
def watch(
    source: Annotated[str, typer.Argument(metavar="SOURCE", help="A camera number, stream or video file.")],
    players: Annotated[str, typer.Option(metavar="A,B", help="In turn order, leader first. None: no seats.")] = "",
    hands: Annotated[str, typer.Option(metavar="14,13", help="How many cards each was dealt.")] = "",
    seats: Annotated[str, typer.Option(metavar="bottom,top", help="Each one's side of the picture, or hour.")] = "",
    resume: Annotated[bool, typer.Option("--resume", help="Go on with the last game instead.")] = False,
    game: Game = GameName.PRIME,
    rules: Rules = None,
    json: Json = False,
    lang: Lang = None,
) -> None:
    """Referee a whole game, hands-free. Questions are answered on standard input."""
    from companion_app.cli.starting import begin_match, read_setup
    from companion_app.cli.watch import Keyboard, watch_source

    output = _begin(lang, json)
    try:
        setup = None if resume else read_setup(game.value, rules, players, hands, seats)
    except InputError as error:
        output.error({}, "daifugo", error)
    else:
        watch_source(source, lambda: begin_match(setup, output), Keyboard.from_standard_input(), output)
    raise typer.Exit(output.status)


@app.command()
def scan(
    images: Annotated[list[str], typer.Argument(metavar="IMAGE...", help="JPEG, PNG, WebP, BMP or HEIC.")],
    draw: Annotated[Path | None, typer.Option(metavar="DIR", help="Save each picture with its cards marked.")] = None,
    game: Game = GameName.PRIME,
    rules: Rules = None,
    on: On = None,
    revolution: Revolution = False,
    json: Json = False,
    lang: Lang = None,
) -> None:
    """Read the cards in pictures, and judge each as a play."""
    from companion_app.cli.scan import scan_pictures

    output = _begin(lang, json)
    scan_pictures(images, _position(output, game, rules, on, revolution), output, draw)
    raise typer.Exit(output.status)


@app.command()
def judge(
    play: Annotated[list[str], typer.Argument(metavar="PLAY", help="Such as 6QA; - reads one play a line.")],
    game: Game = GameName.PRIME,
    rules: Rules = None,
    on: On = None,
    revolution: Revolution = False,
    json: Json = False,
    lang: Lang = None,
) -> None:
    """Judge typed cards."""
    from companion_app.cli.judge import judge_standard_input, judge_text

    output = _begin(lang, json)
    position = _position(output, game, rules, on, revolution)
    if play == ["-"]:
        judge_standard_input(position, output)
    else:
        judge_text(" ".join(play), position, output)
    raise typer.Exit(output.status)


@app.command()
def replay(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="Records of either game.")],
    rules: Annotated[str | None, typer.Option(metavar="PRESET", help="Instead of the record's own rules.")] = None,
    json: Json = False,
    lang: Lang = None,
) -> None:
    """Check records, stopping each at its first refused move or false claim."""
    from companion_app.cli.replay import replay_file

    output = _begin(lang, json)
    for path in files:
        replay_file(path, rules, output)
    raise typer.Exit(output.status)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a console may lack × or Japanese
    try:
        app(prog_name="daifugo")
    except Exception as error:
        if os.environ.get("DAIFUGO_DEBUG"):
            raise
        message = _("unexpected error: {error}. Set DAIFUGO_DEBUG=1 to see where.", error=repr(error))
        print(f"daifugo: {printable(message)}", file=sys.stderr)
        sys.exit(UNREADABLE)
