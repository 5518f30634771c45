"""`python -m models.train`: draws tiles, trains both networks and exports them, on two cores."""

import multiprocessing
import operator
import os
from pathlib import Path
from typing import Annotated

import typer

from datasets.cards.kits import MissingAssetError
from models import stages
from vision.nets.networks import WEIGHTS

# One thread each, and on Linux no handing back of memory between steps, which costs a sixth of the time.
_WORKER_SETTINGS = {
    "OMP_NUM_THREADS": "1",
    "OPENCV_FOR_THREADS_NUM": "1",
    "MALLOC_MMAP_THRESHOLD_": "2000000000",
    "MALLOC_TRIM_THRESHOLD_": "2000000000",
}


def train(
    run: Annotated[Path, typer.Option(help="Folder for tiles and checkpoints.")] = Path("runs/default"),
    corpus: Annotated[Path | None, typer.Option(envvar="DAIFUGO_CORPUS", help="Holds photos/train.")] = None,
    weights: Annotated[Path, typer.Option(help="Where the ONNX files go.", show_default="vision/weights")] = WEIGHTS,
    scale: Annotated[float, typer.Option(min=0, max=8, help="Share of the full run's tiles and steps.")] = 1,
    bfloat16: Annotated[bool, typer.Option("--bfloat16", help="Faster on a processor that has it built in.")] = False,
    start: Annotated[Path | None, typer.Option(exists=True, help="Begin from these checkpoints, not afresh.")] = None,
) -> None:
    """Train the card reader. Stop it at any time: the same command goes on from where it was."""
    plan = stages.Run(run, corpus, scale, bfloat16, start)
    os.environ.update(_WORKER_SETTINGS)
    with multiprocessing.get_context("spawn").Pool(2) as pool:
        try:
            for jobs in stages.jobs_of(plan):
                list(pool.imap_unordered(operator.call, jobs))
        except (MissingAssetError, FileNotFoundError) as error:
            raise typer.BadParameter(str(error)) from None
    stages.export_networks(plan, weights)


if __name__ == "__main__":
    typer.run(train)
