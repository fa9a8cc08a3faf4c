"""A headless libretro front end, for tests that ask an emulator what a ROM really shows.

    with Nes("game.nes") as nes:
        nes.run(10)                 # frames
        nes.run(30, "right a")      # with these buttons held
        assert nes.screen()[y, x] == 0x21
        assert nes.read(0x10, 2) == b"\\x01\\x02"
"""

import ctypes as c
import os
import shutil
import tempfile
from pathlib import Path

import numpy as np
import pytest

BUTTONS = ["b", "y", "select", "start", "up", "down", "left", "right", "a", "x", "l", "r"]
SAVE_RAM, SYSTEM_RAM, VIDEO_RAM = 0, 2, 3
RGB1555, XRGB8888, RGB565 = 0, 1, 2
JOYPAD = 1
EXPERIMENTAL = 0x10000
GET_CAN_DUPE, GET_SYSTEM_DIRECTORY, SET_PIXEL_FORMAT, GET_VARIABLE = 3, 9, 10, 15
GET_LOG_INTERFACE, GET_SAVE_DIRECTORY, SET_MEMORY_MAPS = 27, 31, 36


class Game(c.Structure):
    _fields_ = [("path", c.c_char_p), ("data", c.c_char_p), ("size", c.c_size_t), ("meta", c.c_char_p)]


class Region(c.Structure):
    _fields_ = [("flags", c.c_uint64), ("pointer", c.c_void_p), ("offset", c.c_size_t),
                ("start", c.c_size_t), ("select", c.c_size_t), ("disconnect", c.c_size_t),
                ("size", c.c_size_t), ("space", c.c_char_p)]


class MemoryMap(c.Structure):
    _fields_ = [("regions", c.POINTER(Region)), ("count", c.c_uint)]


class Timing(c.Structure):
    _fields_ = [("sizes", c.c_uint * 4), ("aspect", c.c_float), ("fps", c.c_double), ("rate", c.c_double)]


IGNORE_LOG = c.CFUNCTYPE(None, c.c_int, c.c_char_p)(lambda level, text: None)
dlclose = c.CFUNCTYPE(c.c_int, c.c_void_p)(("dlclose", c.CDLL(None)))


def find_core(name):
    """An installed core, on any architecture. Skips the test without it."""
    found = [path for folder in ("*/libretro", "libretro")
             for path in sorted(Path("/usr/lib").glob(f"{folder}/{name}_libretro.so"))]
    return found[0] if found else pytest.skip(f"the {name} libretro core is not installed")


class Emulator:
    """Any core, by its path, running one ROM. Several can be open at once."""

    def __init__(self, core, rom, options=None):
        self.options = {key.encode(): value.encode() for key, value in (options or {}).items()}
        self.folder = tempfile.TemporaryDirectory()
        self.folder_name = os.fsencode(self.folder.name)
        self.pixel_format = RGB1555
        self.regions = []  # (address, size, pointer)
        self.held = set()
        self.video = None
        self.samples = bytearray()
        # Cores keep their state in globals, so each ROM gets a copy of the library.
        self.core = c.CDLL(shutil.copy(core, self.folder.name))
        self._connect()
        self.core.retro_init()
        data = Path(rom).read_bytes()
        self.game = Game(os.fsencode(Path(rom).resolve()), data, len(data), None)
        assert self._call("load_game", c.c_bool, c.byref(self.game)), f"the core refuses {rom}"
        self.core.retro_set_controller_port_device(0, JOYPAD)
        timing = Timing()
        self.core.retro_get_system_av_info(c.byref(timing))
        self.fps, self.sample_rate = timing.fps, timing.rate

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        self.core.retro_unload_game()
        self.core.retro_deinit()
        dlclose(self.core._handle)
        self.core = None
        self.folder.cleanup()

    def run(self, frames=1, buttons=""):
        """Runs with `buttons` held: a list, or names with spaces between."""
        names = buttons.split() if isinstance(buttons, str) else buttons
        self.held = {BUTTONS.index(name) for name in names}
        self.samples.clear()
        for _ in range(frames):
            self.core.retro_run()
        return self

    def reset(self):
        self.core.retro_reset()

    def rgb(self):
        """The last frame as [y, x, channel]. Five-bit channels are shifted left by three."""
        data, width, height, pitch = self.video
        if self.pixel_format == XRGB8888:
            return np.frombuffer(data, np.uint8).reshape(height, -1, 4)[:, :width, 2::-1].copy()
        pixels = np.frombuffer(data, np.uint16).reshape(height, pitch // 2)[:, :width]
        shifts = (11, 6, 0) if self.pixel_format == RGB565 else (10, 5, 0)
        return np.stack([(pixels >> shift & 31) << 3 for shift in shifts], -1).astype(np.uint8)

    def screen(self):
        """The last frame as [y, x] of 15-bit colour codes."""
        top = self.rgb().astype(np.int32) >> 3
        return top[..., 0] | top[..., 1] << 5 | top[..., 2] << 10

    def audio(self):
        """What the last run() played, as [sample, left or right]."""
        return np.frombuffer(bytes(self.samples), np.int16).reshape(-1, 2)

    def memory(self, kind=SYSTEM_RAM):
        """A live, writable view of one of libretro's kinds of memory."""
        size = self._call("get_memory_size", c.c_size_t, kind)
        pointer = self._call("get_memory_data", c.c_void_p, kind)
        assert pointer, "the core does not show this memory"
        return np.ctypeslib.as_array((c.c_uint8 * size).from_address(pointer))

    def read(self, address, count=1):
        """Bytes at an address of the console's processor."""
        return c.string_at(self._locate(address, count), count)

    def peek(self, address, size=1, signed=False):
        """A little-endian number."""
        return int.from_bytes(self.read(address, size), "little", signed=signed)

    def write(self, address, data):
        c.memmove(self._locate(address, len(data)), bytes(data), len(data))

    def save_state(self):
        state = c.create_string_buffer(self._call("serialize_size", c.c_size_t))
        assert self._call("serialize", c.c_bool, state, c.c_size_t(len(state)))
        return state.raw

    def load_state(self, state):
        assert self._call("unserialize", c.c_bool, state, c.c_size_t(len(state)))

    def _call(self, name, result, *arguments):
        function = getattr(self.core, f"retro_{name}")
        function.restype = result
        return function(*arguments)

    def _locate(self, address, count):
        for start, size, pointer in self.regions:
            if start <= address and address + count <= start + size:
                return pointer + address - start
        raise IndexError(f"the core does not show {count} bytes at {address:#x}")

    def _connect(self):
        unsigned, pointer, size = c.c_uint, c.c_void_p, c.c_size_t
        self.callbacks = {
            "environment": c.CFUNCTYPE(c.c_bool, unsigned, pointer)(self._answer),
            "video_refresh": c.CFUNCTYPE(None, pointer, unsigned, unsigned, size)(self._keep_frame),
            "audio_sample": c.CFUNCTYPE(None, c.c_int16, c.c_int16)(
                lambda *pair: self.samples.extend(np.array(pair, np.int16).tobytes())),
            "audio_sample_batch": c.CFUNCTYPE(size, pointer, size)(self._keep_samples),
            "input_poll": c.CFUNCTYPE(None)(lambda: None),
            "input_state": c.CFUNCTYPE(c.c_int16, unsigned, unsigned, unsigned, unsigned)(
                lambda port, device, index, button: port == 0 and device == JOYPAD and button in self.held),
        }
        for name, callback in self.callbacks.items():
            getattr(self.core, f"retro_set_{name}")(callback)

    def _keep_frame(self, data, width, height, pitch):
        if data:
            self.video = c.string_at(data, pitch * height), width, height, pitch

    def _keep_samples(self, data, count):
        self.samples += c.string_at(data, 4 * count)
        return count

    def _answer(self, request, data):
        request &= ~EXPERIMENTAL
        if request == GET_VARIABLE:
            variable = (c.c_char_p * 2).from_address(data)
            variable[1] = self.options.get(variable[0])
            return variable[1] is not None
        if request == GET_CAN_DUPE:
            c.c_bool.from_address(data).value = True
        elif request in (GET_SYSTEM_DIRECTORY, GET_SAVE_DIRECTORY):
            c.c_char_p.from_address(data).value = self.folder_name
        elif request == SET_PIXEL_FORMAT:
            self.pixel_format = c.c_int.from_address(data).value
        elif request == GET_LOG_INTERFACE:
            c.c_void_p.from_address(data).value = c.cast(IGNORE_LOG, c.c_void_p).value
        elif request == SET_MEMORY_MAPS:
            table = MemoryMap.from_address(data)
            self.regions = [(region.start, region.size, region.pointer + region.offset)
                            for region in table.regions[:table.count] if region.pointer]
        else:
            return False
        return True


class Nes(Emulator):
    """Nestopia. screen() is 256x240 NES colour numbers. RAM starts as $FF, to show what is not cleared."""

    def __init__(self, rom, pal=False, options=None):
        overscan = {f"nestopia_overscan_{side}": "0" for side in ("v_top", "v_bottom", "h_left", "h_right")}
        super().__init__(find_core("nestopia"), rom, {
            "nestopia_palette": "raw", "nestopia_blargg_ntsc_filter": "disabled",
            "nestopia_overscan_v": "disabled", "nestopia_overscan_h": "disabled", **overscan,
            "nestopia_ram_power_state": "0xFF", "nestopia_favored_system": "pal" if pal else "ntsc",
            **(options or {})})
        self.regions = [(0, 0x800, self.memory().ctypes.data)]

    def screen(self):
        rgb = self.rgb().astype(np.int32)
        assert rgb.shape == (240, 256, 3)
        return rgb[..., 1] // 85 * 16 + rgb[..., 0] // 17


class Gba(Emulator):
    """mGBA. screen() is 240x160 15-bit codes; read() reaches work RAM, VRAM, palettes, OAM and registers."""

    def __init__(self, rom, options=None):
        super().__init__(find_core("mgba"), rom, {"mgba_use_bios": "OFF", **(options or {})})


class Cgb(Emulator):
    """Gambatte as a Game Boy Color. screen() is 160x144 15-bit codes; read() reaches work RAM and VRAM."""

    def __init__(self, rom, options=None):
        super().__init__(find_core("gambatte"), rom, {
            "gambatte_gb_hwmode": "GBC", "gambatte_gbc_color_correction": "disabled",
            "gambatte_gb_colorization": "disabled", **(options or {})})


class Dmg(Cgb):
    """Gambatte as the first Game Boy. screen() is shades, from 0 (light) to 3 (dark)."""

    def __init__(self, rom, options=None):
        super().__init__(rom, {"gambatte_gb_hwmode": "GB", **(options or {})})

    def screen(self):
        return 3 - (super().screen() & 31) // 10
