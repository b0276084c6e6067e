"""A grid to draw on, and a camera to spoil it. Points are in cells, as column + row * 1j."""

import random
from itertools import product

import cv2
import numpy as np
from PIL import Image, ImageDraw

SIDE = 6
MARGIN = 1.5
CELLS = list(product(range(SIDE), repeat=2))


class Canvas(random.Random):
    """A picture with its own source of chance. A cell's middle is at whole numbers.

    A hard one is a photo with much that looks like a domino and is none.
    """

    def __init__(self, seed, is_hard):
        super().__init__(seed)
        self.noise = np.random.default_rng(seed)
        self.is_hard = is_hard
        self.is_paper = self.maybe(0.55) or is_hard
        self.is_dark = not self.is_paper and self.maybe(0.25)
        self.aspect = self.uniform(0.55, 1.5) if self.maybe(0.2) else 1
        self.scale = 56
        self.ground = self.colour(0, 60, 25) if self.is_dark else self.colour(200, 290, 18)
        self.ink = self.against(self.ground)
        side = (SIDE - 1 + 2 * MARGIN) * self.scale
        self.picture = Image.new("RGB", (round(side * self.aspect), round(side)), self.ground)
        self.pen = ImageDraw.Draw(self.picture, "RGBA")

    def maybe(self, chance):
        return self.random() < chance

    def wobble(self, spread):
        return complex(self.gauss(0, spread), self.gauss(0, spread))

    def colour(self, darkest, lightest, tint):
        grey, tint = self.uniform(darkest, lightest), tint * self.maybe(0.7)
        return tuple(int(min(255, max(0, grey + self.uniform(-tint, tint)))) for _ in range(3))

    def against(self, ground):
        """An ink that can be read on a ground."""
        if brightness(ground) < 120:
            return self.colour(220, 280, 20)
        return self.colour(50, 90, 110) if self.maybe(0.15) else self.colour(-20, 60, 15)

    def tint(self):
        """A colour that shows on the ground, if only just."""
        while True:
            colour = self.colour(*self.choice([(-40, 60, 30), (60, 240, 110), (190, 245, 50)]))
            if max(abs(np.subtract(colour, self.ground))) > 22:
                return colour

    def pixel(self, point):
        return (point.real + MARGIN) * self.scale * self.aspect, (point.imag + MARGIN) * self.scale

    def line(self, points, colour, width, pen=None):
        pixels = [self.pixel(point) for point in points]
        (pen or self.pen).line(pixels, colour, max(1, round(width * self.scale)))

    def box(self, first, last, reach, fill=None, outline=None, width=0.0, radius=0.0):
        """A rectangle that reaches so far past two points, across and down."""
        corners = [round(at) for at in (*self.pixel(first - reach), *self.pixel(last + reach))]
        width = max(1, round(width * self.scale))
        self.pen.rounded_rectangle(corners, int(radius * self.scale), fill, outline, width)

    def dot(self, point, radius, colour, pen=None):
        (pen or self.pen).circle(self.pixel(point), radius * self.scale, colour)

    def field(self, size, coarseness):
        """Smooth noise of about unit spread."""
        knots = self.noise.standard_normal((coarseness, coarseness), np.float32)
        return cv2.resize(knots, size, interpolation=cv2.INTER_CUBIC)

    def shot(self, digit_height):
        """A photo or a screenshot, and the height of a cell in it."""
        digit_pixels = max(self.uniform(8, 21 if self.is_paper else 28), 22 * digit_height)
        zoom = min(1, digit_pixels / (digit_height * self.scale))
        pixels = cv2.resize(np.asarray(self.picture), None, None, zoom, zoom, cv2.INTER_AREA)
        if self.is_paper:
            pixels = self._photographed(pixels, zoom * digit_height * self.scale)
        elif self.maybe(0.3):
            pixels = cv2.GaussianBlur(pixels, (0, 0), self.uniform(0.3, 0.8))
        if self.maybe(0.9 if self.is_paper else 0.3):
            _, jpeg = cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, self.randint(45, 95)])
            pixels = cv2.imdecode(jpeg, cv2.IMREAD_COLOR)
        return pixels, zoom * self.scale

    def _photographed(self, pixels, digit_height):
        size = pixels.shape[1::-1]
        pixels = pixels.astype(np.float32)
        if self.maybe(0.3):  # the other side shows through
            back = np.roll(cv2.flip(pixels, 1), 9, (0, 1))
            pixels += self.uniform(0, 0.13) * (back - sum(self.ground) / 3)
        blur = 0.3 + 0.135 * digit_height * self.random() ** (0.9 if self.is_hard else 1.3)
        spreads = blur * self.uniform(0.75, 1.15), blur * self.uniform(0.75, 1.15)
        pixels = cv2.GaussianBlur(pixels, (0, 0), spreads[0], sigmaY=spreads[1])
        if self.maybe(0.4):  # a phone sharpens
            pixels += self.uniform(0, 1.2) * (pixels - cv2.GaussianBlur(pixels, (0, 0), 1 + blur))
        light = self.uniform(0.5, 1) * (1 + self.uniform(0, 0.12) * self.field(size, 3))
        light *= 1 + self.uniform(0, 0.025) * self.field(size, self.randint(8, 60))
        if self.maybe(0.3):  # a shadow
            edge = self.field(size, 2) * self.uniform(2, 30)
            light *= 1 - self.uniform(0.05, 0.2) * (1 + np.tanh(edge))
        if self.is_hard and self.maybe(0.5):  # the sharp one of a hand or a phone
            edge = (self.field(size, 3) + self.field(size, 2)) * self.uniform(10, 120)
            light *= 1 - self.uniform(0.05, 0.24) * (1 + np.tanh(edge))
        haze = self.uniform(0, 0.55) * self.maybe(0.6)
        lights = cv2.merge([light * self.uniform(0.85, 1.05) for _ in range(3)])
        pixels = (pixels * (1 - haze) + 215 * haze) * lights
        grain = 6 * self.random() ** 2 * self.noise.standard_normal(light.shape, np.float32)
        pixels += cv2.merge([np.roll(grain, 7 * self.randrange(2), 0) for _ in range(3)])
        return pixels.clip(0, 255).astype(np.uint8)


def brightness(colour):
    return 0.3 * colour[0] + 0.59 * colour[1] + 0.11 * colour[2]


def point(cell):
    return cell[1] + 1j * cell[0]
