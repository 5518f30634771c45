"""What the screen shows of a lesson's step, and the rules that a classic lesson may follow."""

from contextlib import suppress
from dataclasses import dataclass

from companion_app.game.draft import Slot
from companion_app.practice.lesson import Exercise
from companion_app.practice.match import PLAYER
from companion_app.present.form import Form
from companion_app.present.language import _
from companion_app.present.practice import is_play, main_key, table_shown, turn_line
from companion_app.present.rule_notes import heading, notes_on
from companion_app.present.shown import Shown, Tone
from companion_app.present.words.options import PRESET_NAMES
from companion_app.present.words.practice import move_text, remark_text, seat_name
from companion_app.present.words.rulings import reason_text
from companion_app.present.words.table import banner_text
from companion_app.storage.checking import Json
from daifugo import InputError, Verdict, classic


@dataclass(frozen=True)
class StepView:
    """All the words on the screen, and which of its keys the step needs."""

    heading: str = ""
    text: str = ""
    task: str = ""
    remark: str = ""  # what is to be beaten, or how the last try went
    tone: Tone = "idle"  # of the remark
    in_force: str = ""
    is_reversed: bool = False
    main_key: str = ""
    can_submit: bool = False
    other_key: str = ""  # "draw", "pass", "factorise" or "signs", if the step's answer needs one
    is_done: bool = False


def step_view(exercise: Exercise) -> StepView:
    step, state = exercise.step, (exercise.miss or exercise.match).game.state
    key, can_submit = (_("Next"), True) if exercise.is_done else main_key(exercise.match)
    remark, tone = _remark(exercise)
    return StepView(
        heading=heading(step.topic),
        text=_(step.text) if step.text else notes_on(state.rules)[step.topic],
        task=_(step.task),
        remark=remark,
        tone=tone,
        in_force=banner_text(state),
        is_reversed=state.reversed,
        main_key=key,
        can_submit=can_submit,
        other_key=_other_key(exercise),
        is_done=exercise.is_done,
    )


def step_shown(exercise: Exercise) -> Shown:
    """The middle of the table, where a try that missed stays until the next one is begun."""
    match = exercise.miss or exercise.match
    moves = match.game.moves
    if not moves or is_play(moves[-1]) or not moves[-1].seen_from(PLAYER).cards:
        return table_shown(match)
    # Cards that changed hands are shown as cards, unless there is a field to look at.
    given = Shown(seat_name(moves[-1].seat), tuple(map(Slot, moves[-1].cards)), detail=move_text(moves[-1]))
    return table_shown(match) if match.game.table else given


def _remark(exercise: Exercise) -> tuple[str, Tone]:
    match = exercise.match
    if exercise.is_done:
        waiting = match.game.waiting
        onwards = _("The game is over.") if waiting is None else _("Next to play: {player}", player=seat_name(waiting))
        return "✓ " + _("That's it.") + " " + onwards, "valid"
    if exercise.miss:
        ruling = exercise.miss.game.moves[-1].ruling
        if ruling.verdict == Verdict.FOUL:
            return "× " + _("A foul: {reason}. Try again.", reason=reason_text(ruling)), "foul"
        return _("That is allowed, but it is not the task. Try again."), "special"
    return ("× " + remark_text(match.remark), "foul") if match.remark else (turn_line(match)[1], "idle")


def _other_key(exercise: Exercise) -> str:
    first = exercise.step.answer[0]
    if exercise.is_done or (first == "draw" and exercise.moves):
        return ""
    if "=" in first.partition("|")[0]:
        return "signs" if exercise.match.tray.has_factors else "factorise"
    return first if first in ("draw", "pass") else ""


def classic_choices(saved: Json) -> dict[str, classic.Rules]:
    """The presets, the players' saved rules, and every local rule at once."""
    choices = {_(PRESET_NAMES[name]): rules for name, rules in classic.PRESETS.items()}
    for name, data in saved.items():
        with suppress(InputError):  # the Rules screen says what is wrong with them
            if isinstance(rules := Form().with_json(data).rules, classic.Rules):
                choices[f"★ {name}"] = rules
    return choices | {_("Every local rule"): classic.Rules(switches=set(classic.SWITCHES))}
