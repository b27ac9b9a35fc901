"""Looking at pictures in tests."""

import io

from PIL import Image, ImageChops, ImageColor


def opened(picture):
    return Image.open(io.BytesIO(picture))


def _bounds(difference, keep):
    red, green, blue = difference.split()
    largest = ImageChops.lighter(red, ImageChops.lighter(green, blue))
    return largest.point(lambda level: 255 * keep(level)).getbbox()


def changed_box(before, after):
    """The box around what visibly differs, or None."""
    return _bounds(ImageChops.difference(opened(before), opened(after)), lambda level: level > 48)


def box_of(colour, image):
    """The box around all of one colour, or None."""
    flat = Image.new("RGB", image.size, ImageColor.getrgb(colour))
    return _bounds(ImageChops.difference(image, flat), lambda level: level < 14)
