"""The random choices from which skins are made up."""

import colorsys
import random

Colour = tuple[int, int, int]


class Chance(random.Random):
    def happens(self, chance: float) -> bool:
        return self.random() < chance

    def sometimes(self, chance: float, low: float, high: float) -> float:
        """A number in the range by that chance, and otherwise 0."""
        return self.uniform(low, high) if self.happens(chance) else 0

    def scale(self, low: float, high: float) -> float:
        """A number in the range, as likely to be halved as doubled."""
        return low * (high / low) ** self.random()

    def colour(self, greyness: float = 0.4) -> Colour:
        saturation = self.uniform(0, 0.1) if self.happens(greyness) else self.random()
        value = self.choice([self.random(), self.uniform(0.7, 1), self.uniform(0.7, 1)])
        if self.happens(greyness / 3):
            saturation, value = 0, self.choice([1, 1, 0, 0.12, 0.2])
        channels = colorsys.hsv_to_rgb(self.random(), saturation, value)
        return tuple(round(255 * channel) for channel in channels)

    def shade(self, colour: Colour, least: float, most: float) -> Colour:
        """The colour, lighter or darker by a step in that range."""
        step = self.scale(least, most)
        ways = [way for way in (step, -step, -step) if 0 <= brightness(colour) + way <= 255]
        return lighter(colour, self.choice(ways or [step if brightness(colour) < 128 else -step]))

    def unlike(self, colour: Colour, least: float = 50, greyness: float = 0.3) -> Colour:
        """Any colour that can be seen against this one."""
        while True:
            other = self.colour(greyness)
            apart = max(abs(one - two) for one, two in zip(colour, other, strict=True))
            if abs(brightness(other) - brightness(colour)) + apart / 4 >= 1.25 * least:
                return other


def brightness(colour: Colour) -> float:
    return 0.3 * colour[0] + 0.59 * colour[1] + 0.11 * colour[2]


def lighter(colour: Colour, step: float) -> Colour:
    return tuple(min(255, max(0, round(channel + step))) for channel in colour)
