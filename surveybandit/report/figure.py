"""A Matplotlib figure that shows itself without pyplot having made it."""

import io

from matplotlib.figure import Figure


class Plot(Figure):
    """Displays in a notebook; ``show()`` opens a window, and ``savefig(path)`` writes a file."""

    def _repr_png_(self) -> bytes:
        image = io.BytesIO()
        self.savefig(image, format="png")
        return image.getvalue()

    def show(self, warn: bool = True) -> None:
        from matplotlib import pyplot

        window = pyplot.figure(figsize=tuple(self.get_size_inches()), dpi=self.dpi)
        window.add_axes((0, 0, 1, 1), frameon=False, xticks=[], yticks=[]).imshow(
            pyplot.imread(io.BytesIO(self._repr_png_()))
        )
        pyplot.show()
