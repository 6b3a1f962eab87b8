"""The last part of the unit: text and images."""

from math import floor

from retrolife.dos.bgi import bitmap_font, images
from retrolife.dos.bgi import constants as c
from retrolife.dos.bgi.lines import Pen, draw_line
from retrolife.dos.bgi.records import TextSettingsType
from retrolife.dos.bgi.shapes import Shapes
from retrolife.dos.bgi.stroke_fonts import FONTS

_SCALES = {1: 3 / 5, 2: 2 / 3, 3: 3 / 4, 4: 1, 5: 4 / 3, 6: 5 / 3, 7: 2, 8: 5 / 2, 9: 3, 10: 4}


class Bgi(Shapes):
    """A method for each routine of Graph. What Pascal gives through `var` parameters is returned.

    Text is CP866. Drawing before `init_graph` raises `NotInitialized`; other errors go to `graph_result`.
    """

    largest_image = 0xFFFF  # bytes; Pascal's ImageSize gives a Word

    def graph_defaults(self) -> None:
        """Put every setting back as it was at first. The picture stays."""
        super().graph_defaults()
        self._text = TextSettingsType(c.DEFAULT_FONT, c.HORIZ_DIR, 1, c.LEFT_TEXT, c.TOP_TEXT)
        self._user_scale = 1.0, 1.0

    # Text

    def set_text_style(self, font: int, direction: int, char_size: int) -> None:
        """A font from 0 to 10, HORIZ_DIR or VERT_DIR, and a size from 1 to 10."""
        if font != c.DEFAULT_FONT and font not in FONTS:
            self._result, font = c.GR_INVALID_FONT_NUM, c.DEFAULT_FONT
        direction = c.VERT_DIR if direction == c.VERT_DIR else c.HORIZ_DIR
        size = max(char_size, c.USER_CHAR_SIZE if font else 1)
        if size > max(_SCALES):  # school programs set fonts 1 to 10 so, and expect small print
            self._result, size = c.GR_ERROR, 1 if font else max(_SCALES)
        self._text = self._text._replace(font=font, direction=direction, char_size=size)

    def set_text_justify(self, horiz: int, vert: int) -> None:
        """Which part of a text is put at its position: at first LEFT_TEXT and TOP_TEXT."""
        if c.LEFT_TEXT <= horiz <= c.RIGHT_TEXT and c.BOTTOM_TEXT <= vert <= c.TOP_TEXT:
            self._text = self._text._replace(horiz=horiz, vert=vert)
        else:
            self._result = c.GR_ERROR

    def set_user_char_size(self, mult_x: int, div_x: int, mult_y: int, div_y: int) -> None:
        """Make fonts 1 to 10 this many times as wide and as tall as at size 4."""
        if min(mult_x, mult_y) < 0 or min(div_x, div_y) <= 0:
            self._result = c.GR_ERROR
            return
        self._user_scale = mult_x / div_x, mult_y / div_y
        if self._text.font:
            self._text = self._text._replace(char_size=c.USER_CHAR_SIZE)

    def get_text_settings(self) -> TextSettingsType:
        return self._text

    def install_user_font(self, name: bytes) -> int:
        """No font file is read: one of ours stands in."""
        return c.SANS_SERIF_FONT

    def register_bgi_font(self, font: object) -> int:
        return c.SANS_SERIF_FONT

    def text_width(self, text: bytes) -> int:
        if self._text.font:
            return round(FONTS[self._text.font].width(text) * self._scale()[0])
        return len(text) * self.text_height(text)

    def text_height(self, text: bytes) -> int:
        if self._text.font:
            return int(FONTS[self._text.font].height * self._scale()[1])
        return bitmap_font.SIDE * self._text.char_size

    def out_text(self, text: bytes) -> None:
        """Write at the current position, which moves on if the text runs to the right from it."""
        self.out_text_xy(*self._position, text)
        if (self._text.direction, self._text.horiz) == (c.HORIZ_DIR, c.LEFT_TEXT):
            self.move_rel(self.text_width(text), 0)

    def out_text_xy(self, x: int, y: int, text: bytes) -> None:
        """Write at (x, y), leaving what is between the letters."""
        font, direction, size, horiz, vert = self._text
        width, height = self.text_width(text), self.text_height(text)
        upwards = direction == c.VERT_DIR
        if upwards:
            width, height = height, width
            y += 1
            if not font and horiz == c.LEFT_TEXT:
                horiz = c.RIGHT_TEXT  # a quirk of the default font
        left, top = x - width * horiz // 2, y - height * (c.TOP_TEXT - vert) // 2
        if not font:
            bitmap_font.draw_text(self._open_canvas(), left, top, text, size, upwards, self._pen.colour)
        elif upwards:
            self._draw_strokes(left + width, top + height, text, upwards)
        else:
            self._draw_strokes(left, top + height, text, upwards)

    def _scale(self) -> tuple[float, float]:
        size = self._text.char_size
        return (_SCALES[size], _SCALES[size]) if size else self._user_scale

    def _draw_strokes(self, x: int, y: int, text: bytes, upwards: bool) -> None:
        """(x, y) is the start of the baseline."""
        canvas, font, (x_scale, y_scale) = self._open_canvas(), FONTS[self._text.font], self._scale()
        pen = Pen(self._pen.colour, is_thick=font.is_bold)
        for offset, strokes in font.strokes(text):
            left = round(offset * x_scale)  # a letter has the same pixels wherever it stands
            for x1, y1, x2, y2 in strokes:
                along1, along2 = left + floor(x1 * x_scale + 0.5), left + floor(x2 * x_scale + 0.5)
                up1, up2 = floor(y1 * y_scale + 0.5), floor(y2 * y_scale + 0.5)
                if upwards:
                    draw_line(canvas, x - up1, y - along1, x - up2, y - along2, pen)
                else:
                    draw_line(canvas, x + along1, y - up1, x + along2, y - up2, pen)

    # Images, which the viewport moves but does not clip

    def image_size(self, x1: int, y1: int, x2: int, y2: int) -> int:
        """The bytes that an image of this rectangle takes, or 0 if it is too large."""
        size = images.size_of(abs(x2 - x1) + 1, abs(y2 - y1) + 1, self._max_colour.bit_length())
        if size <= self.largest_image:
            return size
        self._result = c.GR_ERROR
        return 0

    def get_image(self, x1: int, y1: int, x2: int, y2: int) -> bytes:
        """A copy of this rectangle of the picture."""
        canvas, planes = self._unclipped_canvas(), self._max_colour.bit_length()
        if not self.image_size(x1, y1, x2, y2):
            return b""
        return images.capture(canvas, min(x1, x2), min(y1, y2), abs(x2 - x1) + 1, abs(y2 - y1) + 1, planes)

    def put_image(self, x: int, y: int, image: bytes, mode: int = c.COPY_PUT) -> None:
        """Draw such a copy with its top left corner at (x, y). With XOR_PUT, a second time rubs it out."""
        images.put(self._unclipped_canvas(), x, y, image, mode, self._max_colour.bit_length())
