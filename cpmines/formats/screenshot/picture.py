"""From the bytes of a picture to its pixels."""

import io
import warnings

from PIL import Image, ImageOps, UnidentifiedImageError

from cpmines.errors import InputError

MAX_PIXELS = 50_000_000
_FORMATS = ("PNG", "JPEG", "WEBP", "BMP", "GIF")


def decode(data: bytes) -> Image.Image:
    """Upright and in RGB, on white where it is clear. Of an animation, the first frame."""
    too_large = InputError(f"the picture is past the limit of {MAX_PIXELS // 10**6} megapixels")
    try:
        with warnings.catch_warnings(action="ignore"):  # They are about its size or its Exif data.
            picture = Image.open(io.BytesIO(data), formats=_FORMATS)
            if picture.width * picture.height <= MAX_PIXELS:
                ImageOps.exif_transpose(picture, in_place=True)
                return _in_rgb(picture)
    except Image.DecompressionBombError:
        pass
    except UnidentifiedImageError:
        raise InputError("it is damaged, or is not a PNG, JPEG, WebP, BMP or GIF picture") from None
    except MemoryError:
        raise
    except Exception:  # Pillow's decoders raise errors of many types.
        raise InputError("the picture is damaged or cut short") from None
    raise too_large


def _in_rgb(picture: Image.Image) -> Image.Image:
    if picture.mode == "I;16":  # Converting would clip it.
        picture = picture.point(lambda level: level / 256)
    if not picture.has_transparency_data:
        return picture.convert("RGB")
    flat, layer = Image.new("RGB", picture.size, "white"), picture.convert("RGBA")
    flat.paste(layer, mask=layer)
    return flat
