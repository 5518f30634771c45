"""`daifugo deck`: teaching, listing and forgetting decks."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from companion_app.camera.deck_reader import LESSONS, DeckReader
from companion_app.cli.output import Output
from companion_app.present.language import _
from companion_app.present.words.table import out_of_place_text, set_aside_text
from companion_app.storage.decks import DeckStore, deck_name
from companion_app.storage.folders import home_folder
from daifugo import InputError, classic
from daifugo.text import plain_cards
from vision import load_picture
from vision.read.scanning import Scanner
from vision.teach.lessons import cards_shown, out_of_place, samples_of


def open_reader(deck: str) -> DeckReader:
    return DeckReader(home_folder(), deck).load() if deck else DeckReader()


@contextmanager
def _decks(output: Output) -> Iterator[DeckStore]:
    with closing(DeckStore(home_folder())) as decks:
        if decks.set_aside:
            output.notice(set_aside_text(decks.set_aside))
        yield decks


def _show(name: str, count: int, output: Output, warning: str = "") -> None:
    text = _("{name}: {count} cards known", name=name, count=count)
    data = {"deck": name, "known": count} | ({"warning": warning} if warning else {})
    output.line(data, f"{text} [{warning}]" if warning else text)


def teach_deck(name: str, image: str, cards: str, output: Output) -> None:
    name, names = deck_name(name), LESSONS.get(plain_cards(cards)) or classic.parse_play(cards).cards
    try:
        shown = cards_shown(Scanner().scan_to_learn(load_picture(image)))
        samples = samples_of(shown, names)
    except InputError as error:
        output.error({"image": image}, image, error)
        return
    with _decks(output) as decks:
        decks.teach(name, samples, afresh=True)
        _show(name, decks.decks()[name], output, out_of_place_text(out_of_place(shown, names)))


def list_decks(output: Output) -> None:
    with _decks(output) as decks:
        for name, count in decks.decks().items():
            _show(name, count, output)


def forget_deck(name: str, output: Output) -> None:
    with _decks(output) as decks:
        decks.forget(name)
    output.line({"forgotten": deck_name(name)}, _("“{name}” is forgotten.", name=deck_name(name)))
