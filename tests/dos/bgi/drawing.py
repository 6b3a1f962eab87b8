"""A Graph unit on its own, and ways to read its picture."""

from retrolife.dos.bgi import Bgi


class Sheet(Bgi):
    """Opened in the given mode. It keeps what it asked of the machine."""

    def __init__(self, driver=0, mode=0):
        self.calls = []
        super().__init__(lambda *call: self.calls.append(call))
        self.init_graph(driver, mode, b"")

    @property
    def shown(self):
        return next(argument for name, argument in reversed(self.calls) if name == "show_surface")

    def lit(self):
        """The places on the screen whose colour is not 0."""
        marks, places, at = self.shown.pixels.translate(b"\0" + b"\1" * 255), set(), -1
        while (at := marks.find(1, at + 1)) >= 0:
            places.add((at % self.shown.width, at // self.shown.width))
        return places

    def box(self):
        xs, ys = zip(*self.lit(), strict=True)
        return min(xs), min(ys), max(xs), max(ys)

    def rows(self, width, height):
        """The top left corner, with a hexadecimal digit for each colour but 0."""
        pixels, step = self.shown.pixels, self.shown.width
        return ["".join(".123456789abcdef"[c] for c in pixels[y * step :][:width]) for y in range(height)]
