"""`python -m models.train`: draws tiles, trains both networks and exports them."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import cv2
import torch
import typer
from rich.progress import MofNCompleteColumn, Progress, TextColumn

from datasets.cards.kits import MissingAssetError
from models import stages
from vision.nets.networks import WEIGHTS


class Stage(StrEnum):
    DETECTOR = "detector"
    CLASSIFIER = "classifier"


def train(
    run: Annotated[Path, typer.Option(help="Folder for tiles and checkpoints.")] = Path("runs/default"),
    corpus: Annotated[Path | None, typer.Option(envvar="DAIFUGO_CORPUS", help="Holds photos/train.")] = None,
    weights: Annotated[Path, typer.Option(help="Where the ONNX files go.", show_default="vision/weights")] = WEIGHTS,
    only: Annotated[Stage | None, typer.Option(help="Train one network and stop; two runs can share --run.")] = None,
    scale: Annotated[float, typer.Option(min=0, max=8, help="Share of the full run's tiles and steps.")] = 1,
    compiled: Annotated[bool, typer.Option("--compile", help="Faster; needs a C++ compiler.")] = False,
    bfloat16: Annotated[bool, typer.Option("--bfloat16", help="Faster on a processor that has it built in.")] = False,
    start: Annotated[Path | None, typer.Option(exists=True, help="Begin from these checkpoints, not afresh.")] = None,
) -> None:
    """Train the card reader. Stop it at any time: the same command goes on from where it was."""
    cv2.setNumThreads(torch.get_num_threads())
    columns = *Progress.get_default_columns(), MofNCompleteColumn(), TextColumn("{task.fields[note]}")
    with Progress(*columns, refresh_per_second=1) as bars:
        plan = stages.Run(run, corpus, scale, compiled, bars, bfloat16, start)
        try:
            if only != Stage.CLASSIFIER:
                stages.train_detector(plan)
            if only != Stage.DETECTOR and not start:
                stages.train_classifier(plan)
            if only is None or (only == Stage.CLASSIFIER and start):
                stages.tune_classifier(plan)
            if only is None:
                stages.export_networks(plan, weights)
                stages.keep_checkpoints(plan, run / "checkpoints")
        except (MissingAssetError, FileNotFoundError) as error:
            raise typer.BadParameter(str(error)) from None


if __name__ == "__main__":
    typer.run(train)
