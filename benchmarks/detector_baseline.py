"""A box detector of the shape and size of YOLOv8n, with random weights: its speed does not depend on them."""

import warnings
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

_CLASSES = 52


def _conv(before: int, after: int, kernel: int = 3, stride: int = 1) -> nn.Module:
    return nn.Sequential(nn.Conv2d(before, after, kernel, stride, kernel // 2), nn.SiLU())


class _Stage(nn.Module):
    """Half the channels go through a chain of two-layer blocks, and every intermediate result is kept."""

    def __init__(self, before: int, after: int, blocks: int = 1) -> None:
        super().__init__()
        half = after // 2
        self.enter, self.leave = _conv(before, after, 1), _conv((2 + blocks) * half, after, 1)
        self.blocks = nn.ModuleList(nn.Sequential(_conv(half, half), _conv(half, half)) for _ in range(blocks))

    def forward(self, features: Tensor) -> Tensor:
        parts = list(self.enter(features).chunk(2, 1))
        for block in self.blocks:
            parts.append(parts[-1] + block(parts[-1]))
        result: Tensor = self.leave(torch.cat(parts, 1))
        return result


class _Detector(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.to8 = nn.Sequential(
            _conv(3, 16, 3, 2), _conv(16, 32, 3, 2), _Stage(32, 32), _conv(32, 64, 3, 2), _Stage(64, 64, 2)
        )
        self.to16 = nn.Sequential(_conv(64, 128, 3, 2), _Stage(128, 128, 2))
        self.to32 = nn.Sequential(_conv(128, 256, 3, 2), _Stage(256, 256), _conv(256, 128, 1))
        self.pooled = _conv(512, 256, 1)
        self.up16, self.up8 = _Stage(384, 128), _Stage(192, 64)
        self.step16, self.down16 = _conv(64, 64, 3, 2), _Stage(192, 128)
        self.step32, self.down32 = _conv(128, 128, 3, 2), _Stage(384, 256)
        self.heads = nn.ModuleList(
            nn.Sequential(_conv(before, 64), _conv(64, 64), nn.Conv2d(64, outputs, 1))
            for before in (64, 128, 256)
            for outputs in (64, _CLASSES)
        )

    def forward(self, pixels: Tensor) -> list[Tensor]:
        at8 = self.to8(pixels.permute(0, 3, 1, 2).float() / 255)
        at16 = self.to16(at8)
        pools = [self.to32(at16)]
        for _ in range(3):
            pools.append(functional.max_pool2d(pools[-1], 5, 1, 2))
        at32 = self.pooled(torch.cat(pools, 1))
        at16 = self.up16(torch.cat([functional.interpolate(at32, scale_factor=2.0), at16], 1))
        at8 = self.up8(torch.cat([functional.interpolate(at16, scale_factor=2.0), at8], 1))
        at16 = self.down16(torch.cat([self.step16(at8), at16], 1))
        at32 = self.down32(torch.cat([self.step32(at16), at32], 1))
        return [head((at8, at16, at32)[number // 2]) for number, head in enumerate(self.heads)]


def write(path: Path) -> int:
    """Export the detector for 640 px pictures, and return how many weights it has."""
    detector = _Detector().eval()
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", DeprecationWarning)
        example = torch.zeros(1, 640, 640, 3, dtype=torch.uint8)
        torch.onnx.export(detector, (example,), str(path), input_names=["pixels"], dynamo=False)
    return sum(weights.numel() for weights in detector.parameters())
