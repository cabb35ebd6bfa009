"""Read the weights of an exported network back in, so that training can go on from the shipped files."""

from pathlib import Path

import onnx
import torch
from onnx import numpy_helper
from torch import Tensor, nn

from threesomes.training.folding import FOLDED_CHANNELS, unfolded

_FILTER_SIZE = 0.09
"""The root mean square at which weight decay holds a filter. Export rescales filters; AdamW's steps do not scale."""


@torch.no_grad()
def restore(network: nn.Module, path: Path, examples: Tensor) -> None:
    """Make `network` answer as the ONNX file does, whether that is in 32 bits or in 8.

    Export folds each batch normalisation into the convolution before it. It is unfolded here with the statistics of
    `examples`, a batch of inputs.
    """
    stored = _layers(path)
    layers = [layer for layer in network.modules() if isinstance(layer, nn.Conv2d | nn.Linear | nn.BatchNorm1d)]
    folded: dict[nn.Module, tuple[Tensor, Tensor]] = {}
    following = dict(zip(network.modules(), list(network.modules())[1:], strict=False))
    for layer, tensors in zip(layers, stored, strict=True):
        if isinstance(norm := following.get(layer), nn.BatchNorm2d):
            weights, bias = tensors
            scale = weights.square().mean(dim=(1, 2, 3)).sqrt().clamp(min=1e-6) / _FILTER_SIZE
            layer.weight.copy_(weights / scale.view(-1, 1, 1, 1))
            folded[norm] = scale, bias
        else:
            # A file from before an answer was added has fewer rows, and the new ones stay as they were made.
            for own, tensor in zip(layer.state_dict().values(), tensors, strict=False):
                own[: len(tensor)] = tensor

    def unfold(norm: nn.Module, inputs: tuple[Tensor]) -> None:
        assert isinstance(norm, nn.BatchNorm2d)
        scale, bias = folded[norm]
        variance, mean = torch.var_mean(inputs[0], dim=(0, 2, 3))
        norm.running_mean, norm.running_var = mean, variance
        norm.weight.copy_(scale * (variance + norm.eps).sqrt())
        norm.bias.copy_(bias + scale * mean)

    hooks = [norm.register_forward_pre_hook(unfold) for norm in folded]
    network.eval()(examples)
    for hook in hooks:
        hook.remove()


def _layers(path: Path) -> list[list[Tensor]]:
    """The tensors of each layer in the file, in the order in which they run, and laid out as PyTorch has them."""
    graph = onnx.load(path).graph
    known = {each.name: torch.tensor(numpy_helper.to_array(each)).float() for each in graph.initializer}
    layers = []
    for node in graph.node:
        tensors = [known[name] for name in node.input if name in known]
        if node.op_type == "DequantizeLinear" and node.input[0] in known:
            steps, step = tensors[:2]
            axis = next((each.i for each in node.attribute if each.name == "axis"), 0)
            known[node.output[0]] = (steps.movedim(axis, -1) * step).movedim(-1, axis)
        elif node.op_type == "MatMul":
            layers.append([tensors[0].T])
        elif node.op_type == "Conv" and tensors[0].shape[1] == FOLDED_CHANNELS:
            layers.append([torch.tensor(each) for each in unfolded(*(tensor.numpy() for tensor in tensors))])
        elif node.op_type in ("Conv", "Gemm", "BatchNormalization"):
            layers.append(tensors)
    return layers
