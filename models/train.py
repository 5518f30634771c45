"""`python -m models.train`: draws tiles, trains both networks and exports them."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import cv2
import torch
import typer
from rich.progress import MofNCompleteColumn, Progress, TextColumn

from models import stages


class Stage(StrEnum):
    DETECTOR = "detector"
    CLASSIFIER = "classifier"


def train(
    run: Annotated[Path, typer.Option(help="Folder for tiles and checkpoints.")] = Path("runs/default"),
    corpus: Annotated[Path | None, typer.Option(envvar="DAIFUGO_CORPUS", help="Real photos.")] = None,
    only: Annotated[Stage | None, typer.Option(help="Run one stage.")] = None,
    scale: Annotated[float, typer.Option(min=0, help="Share of the full run's tiles and steps.")] = 1,
    compiled: Annotated[bool, typer.Option("--compile", help="Faster; needs a C++ compiler.")] = False,
) -> None:
    cv2.setNumThreads(torch.get_num_threads())
    with Progress(*Progress.get_default_columns(), MofNCompleteColumn(), TextColumn("{task.fields[note]}")) as bars:
        plan = stages.Run(run, corpus, scale, compiled, bars)
        if only in (None, Stage.DETECTOR):
            stages.train_detector(plan)
        if only in (None, Stage.CLASSIFIER):
            stages.train_classifier(plan)


if __name__ == "__main__":
    typer.run(train)
