"""Kivy knows widgets by name alone, and a screen may be opened before any other has been loaded."""

import ast
import re
from collections import Counter
from functools import cache
from pathlib import Path

ROOT = Path(__file__).parents[3]
UI = ROOT / "companion_app" / "ui"
APP = UI / "app.py"


def layout(module):
    file = module.with_suffix(".kv")
    return file.read_text("utf-8") if file.exists() else ""


@cache
def statements(module):
    return ast.parse(module.read_text("utf-8")).body if module.exists() else []


@cache
def defined(module):
    classes = [node.name for node in statements(module) if isinstance(node, ast.ClassDef)]
    return {*classes, *re.findall(r"(\w+)@", "".join(re.findall(r"^<.*>", layout(module), re.M)))}


@cache
def loaded_with(module):
    names = re.findall(r"^#:import \w+ ([\w.]+)\.\w+$", layout(module), re.M)
    for node in statements(module):
        if isinstance(node, ast.ImportFrom):
            names += [node.module, *(f"{node.module}.{alias.name}" for alias in node.names)]
    imported = {ROOT.joinpath(*name.split(".")).with_suffix(".py") for name in names}
    return {module}.union(*(loaded_with(one) for one in imported - {module} if UI in one.parents and one.exists()))


@cache
def modules():
    return {file.with_suffix(".py") for file in UI.rglob("*") if file.suffix in (".py", ".kv")}


def used(module):
    bases = "+".join(re.findall(r"@([\w+]+)", "".join(re.findall(r"^<.*>", layout(module), re.M))))
    return {*re.findall(r"^ +([A-Z]\w+):", layout(module), re.M), *bases.split("+")}


def test_a_screen_uses_only_the_widgets_that_load_with_it():
    ours = set().union(*map(defined, modules()))
    imported_late = re.findall(r"^ +from (companion_app\.ui\.[\w.]+) import", APP.read_text("utf-8"), re.M)
    assert imported_late
    unknown = {}
    for screen in imported_late:
        loaded = loaded_with(APP) | loaded_with(ROOT.joinpath(*screen.split(".")).with_suffix(".py"))
        unknown[screen] = (set().union(*map(used, loaded)) & ours).difference(*map(defined, loaded))
    assert {screen: names for screen, names in unknown.items() if names} == {}


def test_no_two_widgets_that_layouts_name_have_one_name():
    named = {name for module in modules() for name in (*used(module), *re.findall(r"^<(\w+)", layout(module), re.M))}
    counts = Counter(name for module in modules() for name in defined(module) & named)
    assert [name for name, count in counts.items() if count > 1] == []
