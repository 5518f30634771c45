"""The commands and their options. docs/commands.md is their contract.

Each command imports its own work, so that `judge` does not wait for OpenCV or Kivy.
"""

import io
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from companion_app.cli.house_rules import spelled_out
from companion_app.cli.output import UNREADABLE, Output, printable
from companion_app.cli.position import make_position
from companion_app.present.language import _, set_language, system_language
from daifugo import InputError

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
decks = typer.Typer(no_args_is_help=True, rich_markup_mode=None, help="Teach, list or forget a deck of your own.")
app.add_typer(decks, name="deck")


class GameName(StrEnum):
    """The choices of --game."""

    PRIME = "prime"
    CLASSIC = "classic"


class Language(StrEnum):
    """The choices of --lang."""

    EN = "en"
    JA = "ja"


Json = Annotated[bool, typer.Option("--json", help="Print JSON Lines and nothing else.")]
Game = Annotated[GameName, typer.Option(case_sensitive=False, help="Which game to judge.")]
_RULES = "A preset with any changes, such as online,most_cards=6, or the name of saved house rules"
Rules = Annotated[str | None, typer.Option(callback=spelled_out, help=f"{_RULES}; basic or house by default.")]
OtherRules = Annotated[str | None, typer.Option(callback=spelled_out, help=f"{_RULES}, instead of the record's.")]
On = Annotated[str | None, typer.Option(metavar="FIELD", help="The play to beat.")]
Revolution = Annotated[bool, typer.Option("--revolution", help="A revolution is in force.")]
Deck = Annotated[str, typer.Option(metavar="NAME", help="A deck that was taught.")]
Players = Annotated[str, typer.Option(metavar="A,B", help="In turn order, leader first. None: no seats.")]
Hands = Annotated[str, typer.Option(metavar="14,13", help="How many cards each was dealt.")]
Seats = Annotated[str, typer.Option(metavar="bottom,top", help="Each one's side of the picture, or hour.")]
Clock = Annotated[bool, typer.Option("--clock", help="Time each turn as the rules say, or else for a minute.")]
Resume = Annotated[bool, typer.Option("--resume", help="Go on with the last game instead.")]
Lang = Annotated[Language | None, typer.Option(help="The language; the system's by default.")]


@contextmanager
def _reporting(lang: Language | None, as_json: bool) -> Iterator[Output]:
    """Ends the command with its worst status."""
    if lang:
        set_language(lang.value)
    output = Output(as_json)
    try:
        yield output
    except InputError as error:
        output.error({}, "daifugo", error)
    raise typer.Exit(output.status)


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
def demo(game: Game = GameName.PRIME, json: Json = False, lang: Lang = None) -> None:
    """Referee a short filmed game that comes with the app."""
    from companion_app.camera.deck_reader import DeckReader
    from companion_app.cli.keyboard import Keyboard
    from companion_app.cli.watch import watch_source
    from companion_app.demo import CLIPS, demo_setup
    from companion_app.game.journal import Journal
    from companion_app.storage.games import Store

    with _reporting(lang, json) as output, closing(Store(None)) as store:
        clip, setup = str(CLIPS[game.value]), demo_setup(game.value)
        watch_source(clip, lambda: Journal.begin(store, setup), Keyboard(()), output, DeckReader(), captioned=True)


@app.command()
def watch(
    source: Annotated[str, typer.Argument(metavar="SOURCE", help="A camera number, stream, video or saved minute.")],
    players: Players = "",
    hands: Hands = "",
    seats: Seats = "",
    clock: Clock = False,
    resume: Resume = False,
    deck: Deck = "",
    game: Game = GameName.PRIME,
    rules: Rules = None,
    json: Json = False,
    lang: Lang = None,
) -> None:
    """Referee a whole game, hands-free. Questions are answered on standard input."""
    from companion_app.cli.decks import open_reader
    from companion_app.cli.keyboard import Keyboard
    from companion_app.cli.rewatch import rewatch
    from companion_app.cli.starting import open_journal, read_setup
    from companion_app.cli.watch import watch_source

    with _reporting(lang, json) as output:
        if os.path.isdir(source) and not source.isdecimal():
            rewatch(source, output)
            return
        setup = None if resume else read_setup(game.value, rules, players, hands, seats, clock)
        reader = open_reader(deck)
        watch_source(source, lambda: open_journal(setup, output), Keyboard.from_standard_input(), output, reader)


@app.command()
def serve(
    host: Annotated[str, typer.Option(help="The address to listen on; all of this computer's by default.")] = "",
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="0 picks a free one; 8443 if that is free.")
    ] = None,
    players: Players = "",
    hands: Hands = "",
    seats: Seats = "",
    clock: Clock = False,
    resume: Resume = False,
    new_keys: Annotated[bool, typer.Option("--new-keys", help="Make the phones' old addresses useless.")] = False,
    deck: Deck = "",
    game: Game = GameName.PRIME,
    rules: Rules = None,
    json: Json = False,
    lang: Lang = None,
) -> None:
    """Referee for phones on this network, with no window: a camera, remotes and spectators."""
    from companion_app.cli.serve import serve_phones
    from companion_app.cli.starting import read_setup

    with _reporting(lang, json) as output:
        setup = None if resume else read_setup(game.value, rules, players, hands, seats, clock)
        serve_phones(host, port, setup, deck, new_keys, output)


@app.command()
def online(
    host: Annotated[str, typer.Option(help="The address to listen on; 0.0.0.0 lets the network in.")] = "127.0.0.1",
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="0 picks a free one; 8080 if that is free.")
    ] = None,
    pace: Annotated[float, typer.Option(metavar="SECONDS", help="The pause before a computer player moves.")] = 1.2,
    proxy: Annotated[str, typer.Option(metavar="URL", help="The public address of a reverse proxy in front.")] = "",
    json: Json = False,
    lang: Lang = None,
) -> None:
    """Host the online game: rooms, dealt hands and chat, in any browser."""
    from companion_app.cli.online import host_online

    with _reporting(lang, json) as output:
        host_online(host, port, pace, proxy, output)


@decks.command()
def teach(
    name: str,
    image: Annotated[str, typer.Argument(help="The cards, lying apart and in order.")],
    cards: Annotated[list[str], typer.Argument(help="Such as AS 2S X; or S, H, D or C for a suit from A to K.")],
    json: Json = False,
    lang: Lang = None,
) -> None:
    """Teach a deck, or a part of one, from a picture."""
    from companion_app.cli.decks import teach_deck

    with _reporting(lang, json) as output:
        teach_deck(name, image, " ".join(cards), output)


@decks.command("list")
def list_(json: Json = False, lang: Lang = None) -> None:
    """List the decks that were taught."""
    from companion_app.cli.decks import list_decks

    with _reporting(lang, json) as output:
        list_decks(output)


@decks.command()
def forget(name: str, json: Json = False, lang: Lang = None) -> None:
    """Forget a deck."""
    from companion_app.cli.decks import forget_deck

    with _reporting(lang, json) as output:
        forget_deck(name, output)


@app.command()
def scan(
    images: Annotated[list[str], typer.Argument(metavar="IMAGE...", help="JPEG, PNG, WebP, BMP or HEIC.")],
    draw: Annotated[Path | None, typer.Option(metavar="DIR", help="Save each picture with its cards marked.")] = None,
    deck: Deck = "",
    game: Game = GameName.PRIME,
    rules: Rules = None,
    on: On = None,
    revolution: Revolution = False,
    json: Json = False,
    lang: Lang = None,
) -> None:
    """Read the cards in pictures, and judge each as a play."""
    from companion_app.cli.decks import open_reader
    from companion_app.cli.scan import scan_pictures

    with _reporting(lang, json) as output:
        scan_pictures(images, make_position(game.value, rules, on, revolution), open_reader(deck), output, draw)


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

    with _reporting(lang, json) as output:
        position = make_position(game.value, rules, on, revolution)
        if play == ["-"]:
            judge_standard_input(position, output)
        else:
            judge_text(" ".join(play), position, output)


@app.command()
def replay(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="Records of either game.")],
    rules: OtherRules = None,
    json: Json = False,
    lang: Lang = None,
) -> None:
    """Check records, stopping each at its first refused move or false claim."""
    from companion_app.cli.replay import replay_file

    with _reporting(lang, json) as output:
        for path in files:
            replay_file(path, rules, output)


@app.command()
def hint(
    hand: Annotated[list[str], typer.Argument(metavar="HAND", help="Such as A3579JQK, or 3S 3H 9D X.")],
    top: Annotated[int, typer.Option(metavar="N", min=1, help="At most this many lines.")] = 10,
    cards: Annotated[int | None, typer.Option(metavar="N", min=1, help="Only plays of this many cards.")] = None,
    primes: Annotated[bool, typer.Option("--primes", help="No composite, 57, 1729 or lone joker.")] = False,
    finish: Annotated[bool, typer.Option("--finish", help="Ways to lay the whole hand.")] = False,
    game: Game = GameName.PRIME,
    rules: Rules = None,
    on: On = None,
    revolution: Revolution = False,
    json: Json = False,
    lang: Lang = None,
) -> None:
    """List the legal plays of a hand, strongest first."""
    from companion_app.cli.analysis.hint import Wanted, show_hints

    with _reporting(lang, json) as output:
        position = make_position(game.value, rules, on, revolution)
        show_hints(" ".join(hand), position, Wanted(top, cards, primes, finish), output)


@app.command()
def review(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="Records of either game.")],
    cards: Annotated[int, typer.Option(metavar="N", min=1, help="The longest play to expect of a player.")] = 4,
    rules: OtherRules = None,
    json: Json = False,
    lang: Lang = None,
) -> None:
    """Find the wins that were missed in records, and what each foul's cards could have made."""
    from companion_app.cli.analysis.review import review_file

    with _reporting(lang, json) as output:
        for path in files:
            review_file(path, rules, cards, output)


@app.command()
def arena(
    levels: Annotated[
        list[str] | None, typer.Argument(metavar="LEVEL...", help="1 to 4, or all to know every prime; 4 3 by default.")
    ] = None,
    games: Annotated[int, typer.Option(metavar="N", min=1, max=1_000_000, help="At least this many.")] = 100,
    seed: Annotated[int, typer.Option(metavar="N", min=0, help="Of the first deal.")] = 0,
    game: Game = GameName.PRIME,
    rules: Rules = None,
    json: Json = False,
    lang: Lang = None,
) -> None:
    """Play computer players against each other, each deal from every seat."""
    from companion_app.cli.analysis.arena import run_arena

    with _reporting(lang, json) as output:
        run_arena(levels or ["4", "3"], game.value, rules, games, seed, output)


@app.command()
def standings(
    back: Annotated[int, typer.Option(metavar="N", min=0, help="The Nth evening before the newest.")] = 0,
    export: Annotated[Path | None, typer.Option(metavar="DIR", help="Save its records and a CSV file there.")] = None,
    json: Json = False,
    lang: Lang = None,
) -> None:
    """Print the newest evening's standings."""
    from companion_app.cli.club import show_standings

    with _reporting(lang, json) as output:
        show_standings(back, export, output)


@app.command()
def players(json: Json = False, lang: Lang = None) -> None:
    """List the players, with their games, wins, fouls and largest prime."""
    from companion_app.cli.club import show_players

    with _reporting(lang, json) as output:
        show_players(output)


@app.command()
def doctor(json: Json = False, lang: Lang = None) -> None:
    """Print what a bug report needs: versions, cameras, sound, voices, the data folder and a timed read."""
    from companion_app.cli.doctor import run_doctor

    with _reporting(lang, json) as output:
        run_doctor(output)


def _opened_plainly() -> bool:
    """A launch with no arguments need not wait for Typer, which takes a fifth of a second to parse even none."""
    if sys.argv[1:]:
        return False
    from companion_app.ui.launch import open_window

    set_language(system_language())
    return open_window(None, None, None)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a console may lack × or Japanese
    try:
        if not _opened_plainly():
            app(prog_name="daifugo")
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
    except Exception as error:
        if os.environ.get("DAIFUGO_DEBUG"):
            raise
        message = _("unexpected error: {error}. Set DAIFUGO_DEBUG=1 to see where.", error=repr(error))
        print(f"daifugo: {printable(message)}", file=sys.stderr)
        sys.exit(UNREADABLE)
