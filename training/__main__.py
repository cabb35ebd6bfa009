"""`python -m threesomes.training`: train a pair of networks, from nothing or from earlier weights."""

from importlib.util import find_spec
from pathlib import Path
from typing import Any

import click

from threesomes.training.sources import missing_packages

_COUNT = click.IntRange(min=5)
_FOLDER = click.Path(file_okay=False, path_type=Path)


@click.command(context_settings={"show_default": True})
@click.option("--pair", type=click.Choice(["corners", "cards"]), default="corners", help="What the networks look at.")
@click.option("--work", type=_FOLDER, default="training-run", help="Keeps scenes and checkpoints; run again to resume.")
@click.option("--out", type=_FOLDER, default="models", help="Gets the two ONNX files.")
@click.option("--seed", type=click.IntRange(min=0), default=0)
@click.option("--scenes", type=_COUNT, default=36_000)
@click.option("--finder-steps", type=_COUNT, default=52_000)
@click.option("--reader-steps", type=_COUNT, default=36_000)
@click.option("--art-limit", type=click.IntRange(min=1), help="Use only so many decks, font families and pictures.")
@click.option("--start-from", type=_FOLDER, help="Refine the weights in this folder: models, or a finished run.")
@click.option("--cores", type=click.IntRange(min=1), default=2, help="More than two speed up only the rendering.")
def main(work: Path, out: Path, cores: int, **plan: Any) -> None:
    """Render scenes, train two networks on a CPU, and export them.

    For corners they are the finder and the reader. For whole cards, the outliner finds and the faces network reads.
    """
    if missing := missing_packages():
        raise click.ClickException(f"Art or fonts are missing. Install them: apt-get install {' '.join(missing)}")
    if not all(find_spec(name) for name in ("torch", "onnx", "tqdm")):
        raise click.ClickException('Training needs more Python packages. Install them: pip install ".[train]"')
    from threesomes.training.pipeline import Plan, PlanError, train

    try:
        train(Plan(**plan), work, out, cores)
    except PlanError as error:
        raise click.ClickException(str(error)) from None


if __name__ == "__main__":
    main()
