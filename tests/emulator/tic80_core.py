"""TIC-80's own libretro core, which no package has: TIC80_CORE is the path of a build of it."""

import os

import pytest

from libretro import Emulator

SET_FRAME_TIME_CALLBACK = 21


class Tic80(Emulator):
    """rgb() is 240x136. Skips the test without a core."""

    def __init__(self, cart):
        super().__init__(os.environ.get("TIC80_CORE") or pytest.skip("TIC80_CORE is not set"), cart,
                         {"tic80_crop_border": "enabled"})

    def _answer(self, request, data):
        # The core insists on this, though only time() needs it.
        return request == SET_FRAME_TIME_CALLBACK or super()._answer(request, data)
