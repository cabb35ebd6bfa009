"""The networks. Each takes a batch of BGR bytes: a whitened picture to search, or upright crops to read."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from threesomes.rules.cards import SUITS
from threesomes.vision.crops import CROP_HEIGHT, CROP_WIDTH
from threesomes.vision.faces import FACE_SIZE
from threesomes.vision.outlines import DIRECTIONS, KINDS
from threesomes.vision.symbols import SYMBOLS

_ANSWERS = [len(SYMBOLS), len(SUITS), 2, 4, 1]
_OUTLINE_MAPS = [2, len(KINDS), len(DIRECTIONS), 1, len(DIRECTIONS) * 8]
_FACE_ANSWERS = [len(SYMBOLS), len(SUITS), len(KINDS) + 1, 1]
_END_ROWS = 40
"""Of a face's crop: one end of the card, as far as the other side of an ace's pip."""
_USUAL_SHIFT = 0.1


def _layer(before: int, after: int, stride: int = 1, dilation: int = 1, kernel: int = 3) -> nn.Sequential:
    padding = dilation * (kernel - 1) // 2
    return nn.Sequential(
        nn.Conv2d(before, after, kernel, stride, padding, dilation, bias=False),
        nn.BatchNorm2d(after),
        nn.ReLU(inplace=True),
    )


class _Residual(nn.Module):
    def __init__(self, channels: int, dilation: int = 1) -> None:
        super().__init__()
        self.layer = _layer(channels, channels, dilation=dilation)

    def forward(self, features: Tensor) -> Tensor:
        result: Tensor = features + self.layer(features)
        return result


class Finder(nn.Module):
    """Six maps at stride 8: the heat of index centres, their offset, their direction and their log size."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(
            _layer(3, 16, stride=2, kernel=4),
            _layer(16, 32, stride=2),
            _Residual(32),
            _layer(32, 48, stride=2),
            _Residual(48),
        )
        self.coarse = nn.Sequential(
            _layer(48, 80, stride=2), _Residual(80), _Residual(80, dilation=2), _layer(80, 48, kernel=1)
        )
        maps = nn.Conv2d(48, 6, 1)
        self.head = nn.Sequential(_layer(48, 48), maps)
        assert maps.bias is not None
        nn.init.constant_(maps.bias[:1], -4)

    def forward(self, pictures: Tensor) -> Tensor:
        fine = self.fine(pictures.permute(0, 3, 1, 2).float() / 64 - 2)
        maps: Tensor = self.head(fine + functional.interpolate(self.coarse(fine), scale_factor=2.0))
        return maps


class Reader(nn.Module):
    """Logits of the symbol, the suit, and of being an index and whole; a better pose; the logit of being mirrored."""

    def __init__(self) -> None:
        super().__init__()
        self.features = nn.Sequential(
            _layer(3, 32, stride=2, kernel=4),
            _Residual(32),
            _layer(32, 64, stride=2),
            _Residual(64),
            _layer(64, 96, stride=2),
            _Residual(96),
            _Residual(96),
            nn.Flatten(),
            nn.Linear(96 * (CROP_HEIGHT // 8) * (CROP_WIDTH // 8), 192, bias=False),
            nn.BatchNorm1d(192),
            nn.ReLU(inplace=True),
        )
        self.head = nn.Linear(192, sum(_ANSWERS))

    def forward(self, crops: Tensor) -> list[Tensor]:
        return list(torch.split(self.head(self.features(_evenly_lit(crops))), _ANSWERS, dim=1))


class Outliner(nn.Module):
    """The maps that `vision/outlines.py` describes."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(
            _layer(3, 16, stride=2, kernel=4), _layer(16, 32, stride=2), _layer(32, 48, stride=2), _Residual(48)
        )
        self.middle = nn.Sequential(_layer(48, 80, stride=2), _Residual(80))
        self.coarse = nn.Sequential(_layer(80, 96, stride=2), _Residual(96), _Residual(96), _layer(96, 80, kernel=1))
        self.merged = nn.Sequential(_Residual(80), _layer(80, 48, kernel=1))
        maps = nn.Conv2d(64, sum(_OUTLINE_MAPS), 1)
        self.head = nn.Sequential(_layer(48, 64), maps)
        assert maps.bias is not None
        nn.init.constant_(maps.bias[:1], -4)

    def forward(self, pictures: Tensor) -> list[Tensor]:
        fine = self.fine(pictures.permute(0, 3, 1, 2).float() / 64 - 2)
        middle = self.middle(fine)
        merged = self.merged(middle + functional.interpolate(self.coarse(middle), scale_factor=2.0))
        maps = self.head(fine + functional.interpolate(merged, scale_factor=2.0))
        return list(torch.split(maps, _OUTLINE_MAPS, dim=1))


class FaceReader(nn.Module):
    """Logits of the symbol, the suit, the kind or no card, and of lying sideways; shifts to better corners.

    Both ends of a card go through the same layers, each upright, so the answer is the same whichever way up it lies.
    """

    def __init__(self) -> None:
        super().__init__()
        self.end = nn.Sequential(
            _layer(3, 32, stride=2, kernel=4),
            _layer(32, 48, stride=2),
            _Residual(48),
            _Residual(48),
            _layer(48, 80, stride=2),
            _Residual(80),
            nn.Flatten(),
            nn.Linear(80 * (FACE_SIZE[0] // 8) * (_END_ROWS // 8), 192, bias=False),
            nn.BatchNorm1d(192),
            nn.ReLU(inplace=True),
        )
        self.both = nn.Sequential(nn.Linear(192, 192, bias=False), nn.BatchNorm1d(192), nn.ReLU(inplace=True))
        self.head = nn.Linear(192, sum(_FACE_ANSWERS))
        self.shifts = nn.Linear(192, 4)

    def forward(self, crops: Tensor) -> list[Tensor]:
        pixels = _evenly_lit(crops)
        ends = torch.cat([pixels[:, :, :_END_ROWS], pixels[:, :, -_END_ROWS:].flip(2, 3)])
        seen = self.end(ends.contiguous(memory_format=torch.channels_last))
        names = self.head(self.both(seen.view(2, -1, seen.shape[1]).sum(dim=0)))
        top, bottom = self.shifts(seen).view(2, -1, 4).unbind()
        return [*torch.split(names, _FACE_ANSWERS, dim=1), torch.cat([top, -bottom], dim=1) * _USUAL_SHIFT]


def _evenly_lit(crops: Tensor) -> Tensor:
    pixels = crops.permute(0, 3, 1, 2).float()
    # The middle of a crop is card, so its mean colour stands for the light and its spread for the contrast.
    middle = pixels[:, :, 8:-8, 10:-10]
    light = middle.mean(dim=(2, 3), keepdim=True)
    contrast = ((middle - light) / (light + 8)).square().mean(dim=(1, 2, 3), keepdim=True).sqrt()
    return ((pixels - light) / ((light + 8) * (contrast + 0.03))).clamp(-4, 4)
