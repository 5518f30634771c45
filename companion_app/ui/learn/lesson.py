"""A lesson's screen: an explanation, a task, and the cards to do it with."""

from collections.abc import Callable, Sequence
from functools import partial

from kivy.app import App
from kivy.properties import BooleanProperty, NumericProperty, ObjectProperty, StringProperty

from companion_app.live.workers import Job, Worker
from companion_app.practice.lesson import Exercise
from companion_app.practice.match import Match
from companion_app.present.cues import ruling_cue
from companion_app.present.language import _
from companion_app.present.lessons.classic_steps import classic_lesson
from companion_app.present.lessons.prime_steps import prime_lesson
from companion_app.present.lessons.view import StepView, step_shown, step_view
from companion_app.present.rule_notes import heading
from companion_app.present.words.options import GAMES
from companion_app.ui.learn.menu import ChoicePage, LessonEnd
from companion_app.ui.look.felt import load_layout
from companion_app.ui.practice import board  # noqa: F401 (the layout uses its widgets)
from companion_app.ui.practice.laying import LayingPage
from companion_app.ui.widgets.basic import Choice, on_ui_thread
from daifugo import classic
from daifugo.variants import Rules, variant_of


class LessonPage(LayingPage):
    """One step after another. Any of them can be skipped to, from the list."""

    title = StringProperty()
    is_prime = BooleanProperty(True)
    view = ObjectProperty(StepView(), rebind=True)
    place = NumericProperty(0)
    count = NumericProperty(0)

    def __init__(self, rules: Rules) -> None:
        game = variant_of(rules).name
        super().__init__(title=_(GAMES[game]), is_prime=game == "prime")
        self._app, self._rules = App.get_running_app(), rules
        self.exercise: Exercise | None = None
        self.steps: Sequence[Exercise] = ()
        self._worker = Worker("lesson", on_ui_thread, self._app.show_trouble)
        self._worker.start(self._deal)

    def leave(self) -> None:
        self._worker.close(wait=False)
        self.ids.stage.close()

    def go_back(self) -> None:
        self._app.show_learn()

    def _deal(self, job: Job) -> None:
        """Off the UI thread, as the first test for a prime loads SymPy."""
        steps = classic_lesson(self._rules) if isinstance(self._rules, classic.Rules) else prime_lesson()
        job.send(partial(self._begin, steps))

    def _begin(self, steps: Sequence[Exercise]) -> None:
        self.steps, self.count = steps, len(steps)
        self.go_to(0)

    # From step to step

    def go_to(self, place: int) -> None:
        if place == self.count:
            self._app.go(partial(LessonEnd, self._rules))
        else:
            self.place = place
            self._show(self.steps[place])

    def list_steps(self) -> None:
        def go(place: int) -> None:
            self._app.show(self)
            self.go_to(place)

        names = [f"{at}. {heading(one.step.topic)}\n{_(one.step.task)}" for at, one in enumerate(self.steps, 1)]
        names.append(_("Finish the lesson"))
        rows = [(name, partial(go, place), place == self.place) for place, name in enumerate(names)]
        self._app.show(ChoicePage(self.title, rows))

    def submit(self) -> None:
        if self.view.is_done:
            self.go_to(self.place + 1)
        elif self.view.can_submit:
            super().submit()

    # Trying one

    @property
    def match(self) -> Match | None:
        return self.exercise.match if self.exercise and not self.exercise.is_done else None

    def update(self, match: Match) -> None:
        self._try(lambda exercise: exercise.with_match(match))

    def hint(self) -> None:
        """Plays the answer, or deals again if the step is done."""
        self._try(Exercise.again if self.view.is_done else Exercise.solved)

    def _try(self, change: Callable[[Exercise], Exercise]) -> None:
        if before := self.exercise:
            self._show(after := change(before))
            game = (after.miss or after.match).game
            if len(game.moves) > len(before.match.game.moves):
                self._app.play(ruling_cue(game.moves[-1].ruling, not game.table))

    def _show(self, exercise: Exercise) -> None:
        self.exercise, self.view = exercise, step_view(exercise)
        self.ids.frames.show(exercise.match.tray, self.is_prime)
        self.ids.stage.show(step_shown(exercise))
        keys: dict[str, list[Choice]] = {
            "draw": [(_("Draw"), self.draw)],
            "pass": [(_("Pass"), self.pass_turn)],
            "factorise": [(_("Factorise"), partial(self.add_sign, "="))],
            "signs": [("×", partial(self.add_sign, "×")), ("a^2", partial(self.add_sign, "^"))],
        }
        self.ids.other_keys.offer(keys.get(self.view.other_key, []))


load_layout(__file__)
