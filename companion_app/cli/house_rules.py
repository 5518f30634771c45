"""House rules that were saved in the window, for `--rules`."""

from daifugo import InputError
from daifugo.options import write_options
from daifugo.variants import VARIANTS


def spelled_out(rules: str | None) -> str | None:
    """A saved name as its preset with every option. Anything else is left for the game to read, or to refuse."""
    if rules is None or any(rules.lower() in variant.presets for variant in VARIANTS.values()):
        return rules
    # These are slow to load, and a preset needs neither.
    from companion_app.present.form import Form
    from companion_app.storage.folders import home_folder
    from companion_app.storage.settings import load_settings

    try:
        form = Form().with_json(load_settings(home_folder())[0].house_rules[rules])
    except (KeyError, InputError):
        return rules
    options = write_options(form.table_rules)
    return " ".join([next(iter(form.variant.presets)), *(f"{name}={value}" for name, value in options.items())])
