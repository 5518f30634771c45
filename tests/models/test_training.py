from itertools import count

import pytest
import torch

from companion_app.demo import PICTURES
from datasets.cards.kits import OWN_KIT
from datasets.scenes.tiles import tiles
from models import fitting
from models.classifier import crop_loss, make_classifier
from models.classifier_batches import stack, tile_crops
from models.train import train
from vision import Reader, load_picture


def test_stopping_and_resuming_gives_the_same_weights(tmp_path, monkeypatch):
    monkeypatch.setattr(fitting, "SAVE_EVERY_SECONDS", 0)
    some = list(tiles(OWN_KIT, 0, 10))

    def fit(folder, stop_at=None):
        steps = count(1)

        def losses(network, rng):
            if next(steps) == stop_at:
                raise KeyboardInterrupt
            pixels, *wanted = stack(tile_crops(some, rng, 8))
            return crop_loss(network(pixels), *wanted)

        torch.manual_seed(0)
        network = make_classifier()
        folder.mkdir(exist_ok=True)
        fitting.fit(network, losses, 4, 1e-2, folder / "net.pt", lambda *_: None)
        return network.state_dict()

    with pytest.raises(KeyboardInterrupt):
        fit(tmp_path / "stopped", stop_at=3)
    torch.testing.assert_close(fit(tmp_path / "stopped"), fit(tmp_path / "straight"))


def test_a_tiny_run_exports_weights_that_the_reader_loads(tmp_path):
    train(run=tmp_path / "run", weights=tmp_path / "weights", scale=0.0005)
    assert Reader(tmp_path / "weights").read(load_picture(PICTURES[0])).cards == ()
