"""One resumable training loop for both networks."""

import io
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random

import torch
from torch import Tensor, nn

from models.muon import Muon
from models.shards import save_whole

SAVE_EVERY_SECONDS = 60
Losses = Callable[[nn.Module, Random], Sequence[Tensor]]


def fit(
    network: nn.Module,
    losses: Losses,
    steps: int,
    rate: float,
    checkpoint: Path,
    report: Callable[[int, str], None],
    bfloat16: bool = False,
) -> None:
    """Trains up to step `steps`, going on from `checkpoint` if it exists.

    Each step's batch is seeded by the step's number, so stopping and resuming changes nothing.
    """
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    network.to(device, memory_format=torch.channels_last).train()
    optimisers = _optimisers(network, rate)
    done = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint, map_location=device)
        network.load_state_dict(saved["network"])
        for optimiser, state in zip(optimisers, saved["optimisers"], strict=True):
            optimiser.load_state_dict(state)
        done = saved["step"]
    report(done, "")
    saved_at, average = time.monotonic(), None
    for step in range(done + 1, steps + 1):
        with torch.autocast(device.type, torch.bfloat16, enabled=bfloat16):
            parts = torch.stack(list(losses(network, Random(f"{checkpoint.stem} {step}"))))
        network.zero_grad()
        torch.autograd.backward(parts.sum())
        nn.utils.clip_grad_norm_(network.parameters(), 10, foreach=True)
        for optimiser in optimisers:
            for group in optimiser.param_groups:
                group["lr"] = rate * min(step / 60, 1, 0.01 + 1.3 * (1 - step / steps))
            with torch.autocast(device.type, torch.bfloat16, enabled=bfloat16):
                optimiser.step()
        average = parts.detach() if average is None else average.lerp(parts.detach(), 0.02)
        report(step, "loss " + " ".join(f"{part:.3f}" for part in average.tolist()))
        if step == steps or time.monotonic() - saved_at > SAVE_EVERY_SECONDS:
            states = [optimiser.state_dict() for optimiser in optimisers]
            content = io.BytesIO()
            torch.save({"network": network.state_dict(), "optimisers": states, "step": step}, content)
            save_whole(checkpoint, content.getvalue())
            saved_at = time.monotonic()
    network.cpu().eval()


def restore(network: nn.Module, checkpoint: Path) -> nn.Module:
    network.load_state_dict(torch.load(checkpoint, map_location="cpu")["network"])
    return network.eval()


def save_small(network: nn.Module, checkpoint: Path) -> None:
    """The weights alone, in half precision: enough for `restore`, and small enough to commit."""
    state = {name: part.half() if part.is_floating_point() else part for name, part in network.state_dict().items()}
    checkpoint.parent.mkdir(parents=True, exist_ok=True)
    torch.save({"network": state}, checkpoint)


def _optimisers(network: nn.Module, rate: float) -> list[torch.optim.Optimizer]:
    """Muon for hidden layers, which are those with no bias, and AdamW for the rest."""
    layers = (layer for layer in network.modules() if isinstance(layer, nn.Conv2d | nn.Linear))
    hidden = [layer.weight for layer in layers if layer.bias is None]
    rest = [weight for weight in network.parameters() if all(weight is not other for other in hidden)]
    return [Muon(hidden, rate, weight_decay=0.05), torch.optim.AdamW(rest, rate, weight_decay=0, fused=True)]
