"""Frames as PNG, GIF and asciicast. Pillow is imported only when a PNG or a GIF is made."""

from retrolife.pictures.bitmaps import MOST_GIF_PIXELS, check_gif_size, gif, png
from retrolife.pictures.cast import asciicast, window_for
from retrolife.pictures.rendering import Picture, Shot, caption, magnified, rendered, size_of

__all__ = [
    "MOST_GIF_PIXELS",
    "Picture",
    "Shot",
    "asciicast",
    "caption",
    "check_gif_size",
    "gif",
    "magnified",
    "png",
    "rendered",
    "size_of",
    "window_for",
]
