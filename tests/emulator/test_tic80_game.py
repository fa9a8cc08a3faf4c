"""Plays samples/tic80 under Lua 5.3, on the cart's own code, sheet, map and flags.

With TIC80_CORE set to the path of TIC-80's libretro core, that must show the same frames for the same buttons.
"""

import re
import subprocess
from pathlib import Path

import numpy as np
import pytest

from roms import call, copy_sample
from support import ROOT, load_rgba, tool
from tic80_core import Tic80
from tic_cart import Cart

ART = ROOT / "samples" / "tic80" / "art"
BUTTONS = {"left": 2, "right": 3, "jump": 4}
CORE_BUTTONS = {"left": "left", "right": "right", "jump": "b"}
FLAGS = ["solid", "ledge", "thorn", "gem", "key", "door", "start", "lamp"]

# Columns to walk or jump to, from the start. The way to the key turns off where the other goes on.
TO_THE_FORK = ("jump 7, jump 11, walk 12, jump 15, walk 19, jump 23, walk 25, jump 29, walk 30, jump 35, "
               "walk 38, jump 38, walk 40, jump 43, walk 45, jump 49, walk 53, jump 58, walk 59, jump 62, "
               "walk 63, jump 67, walk 68, jump 73, walk 74, jump 79, walk 82, jump 87, walk 89")
FOR_THE_KEY = ("jump 89, walk 88, jump 85, walk 83, jump 79, walk 75, jump 70, walk 69, walk 71, jump 76, "
               "walk 80, jump 84, walk 86, jump 90")
TO_THE_DOOR = "walk 91, jump 96, walk 99, jump 103, walk 104, jump 107, walk 114"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    copy = copy_sample("tic80", tmp_path_factory.mktemp("samples"))
    call("make", cwd=copy)
    return copy


class Game:
    def __init__(self, path):
        self.cart = cart = Cart(path)
        Path("code.lua").write_bytes(cart.code)
        Path("memory").write_bytes(cart["TILES"] + cart["SPRITES"] + cart["MAP"] + cart["FLAGS"])
        self.lua = subprocess.Popen([tool("lua5.3"), Path(__file__).with_name("tic80_stand_in.lua"), "code.lua",
                                     "memory"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self.history = []  # the buttons of each frame
        self.pictures = {}  # by frame: pixels, and where text covers them

    def ask(self, expression):
        print(expression, file=self.lua.stdin, flush=True)
        answer = self.lua.stdout.readline()
        assert answer, "the game crashed"
        return answer.rstrip("\n").split("\t")

    def __getitem__(self, expression):
        value = self.ask(expression)[0]
        return {"true": True, "false": False, "nil": False}.get(value, value) if value.isalpha() else float(value)

    def run(self, frames=1, buttons="", seen=False):
        mask = sum(1 << BUTTONS[name] for name in buttons.split())
        self.history += [buttons] * frames
        return [self.ask(f"run_frame({mask}, {str(seen).lower()})") for _ in range(frames)][-1]

    def look(self):
        """Runs a frame, and returns its pixels and its text."""
        digits, *texts = self.run(seen=True)
        pixels = self.cart.palette()[np.array([int(digit, 16) for digit in digits]).reshape(136, 240)]
        covered = np.zeros((136, 240), bool)
        for x, y, scale, text in (text.split(",", 3) for text in texts):
            covered[int(y):int(y) + 6 * int(scale), int(x):int(x) + 6 * int(scale) * len(text)] = True
        self.pictures[len(self.history)] = pixels, covered
        return pixels, " ".join(texts)

    def start(self):
        self.run(2)
        self.run(1, "jump")
        self.run(2)
        return self

    def put(self, column, row):
        self.ask(f"rawset(player, 'x', {column * 8 + 4}), rawset(player, 'y', {row * 8})")

    def follow(self, route):
        for move in route.split(", "):
            kind, column = move.split()
            for frame in range(200):
                distance = int(column) * 8 + 4 - self["player.x"]
                if frame and abs(distance) < 4 and self["player.on_ground"] or self["game.state"] == "won":
                    break
                way = "right" if distance > 3 else "left" if distance < -3 else ""
                self.run(1, f"{way} jump" if kind == "jump" else way)
            else:
                pytest.fail(f"stuck at {self.ask('player.x / 8, player.y / 8')} on '{move}'")
            assert not self["game.falls"], move
            self.look()

    def play_to_the_end(self):
        self.look()
        self.start().follow(f"{TO_THE_FORK}, {FOR_THE_KEY}, {TO_THE_DOOR}")


@pytest.fixture
def game(folder):
    game = Game(folder / "build" / "game.tic")
    yield game
    game.lua.communicate()


def level_cells():
    rows = re.search(r'"csv">(.*?)<', (ART / "level.tmx").read_text(), re.S)[1].split()
    return np.maximum(np.array([row.rstrip(",").split(",") for row in rows], int) - 1, 0)


def over(picture, layer, x=0, y=0):
    np.copyto(picture[y:y + len(layer), x:x + layer.shape[1]], layer, where=layer[..., 3:] > 0)


def test_the_cart_has_the_tiled_map_and_its_classes_as_flags(folder):
    cart = Cart(folder / "build" / "game.tic")
    assert np.array_equal(cart.map()[:17, :120], level_cells())
    classes = re.findall(r'<tile id="(\d+)" type="(\w+)"', (ART / "tiles.tsx").read_text())
    assert {tile: flags for tile, flags in enumerate(cart["FLAGS"]) if flags} == {
        int(tile): 1 << FLAGS.index(name) for tile, name in classes}


def test_the_first_frame_is_the_artists_pictures(game):
    expected, tiles = load_rgba(ART / "backdrop.png"), load_rgba(ART / "tiles.png")
    for (row, column), tile in np.ndenumerate(level_cells()[:, :30]):
        over(expected, tiles[tile // 16 * 8:, tile % 16 * 8:][:8, :8], column * 8, row * 8)
    over(expected, load_rgba(ART / "hero.png")[:, :16], 20, 96)
    pixels, text = game.look()
    assert np.array_equal(pixels, expected[..., :3]) and "ACORN KEEP" in text


def test_the_key_opens_the_door_and_a_new_game_puts_all_back(game):
    game.play_to_the_end()
    assert game["game.state"] == "won" and game["game.gems"] >= 15 and "HOME AT LAST" in game.look()[1]
    game.start()
    cells = [game.ask(", ".join(f"mget({x}, {y})" for x in range(120))) for y in range(17)]
    assert np.array_equal(np.array(cells, int), level_cells()) and not game["game.has_key"]


def test_the_door_is_locked_without_the_key(game):
    game.start().follow(f"{TO_THE_FORK}, {TO_THE_DOOR}")
    assert game["game.state"] == "playing" and "Locked" in game.look()[1]


@pytest.mark.parametrize("column", [45, 65], ids=["thorns", "pit"])
def test_a_fall_leads_back_to_the_last_lamp(game, column):
    game.start().put(35, 13)
    game.run(2)
    game.put(column, 12)
    game.run(90)
    assert (game["game.falls"], game["player.x"], game["player.y"]) == (1, 35 * 8 + 4, 13 * 8)


@pytest.mark.parametrize("late, jumps", [(1, True), (5, True), (7, False)])
def test_coyote_time(game, late, jumps):
    game.start().put(29, 12)
    game.run(2)
    while game["player.on_ground"]:
        game.run(1, "right")
    for buttons in ["right"] * (late - 1) + ["right jump"]:
        game.run(1, buttons)
    assert (game["player.dy"] < 0) == jumps


@pytest.mark.parametrize("early, jumps", [(1, True), (5, True), (7, False)])
def test_jump_buffer(game, early, jumps):
    game.start().put(3, 8)
    frames = next(frame for frame in range(1, 99) if game.run() and game["player.on_ground"])
    game.put(3, 8)
    game.run(frames - early)
    game.run(early + 1, "jump")
    assert (game["player.dy"] < 0) == jumps


def test_walls_stop_the_player_and_ledges_let_a_jump_through(game):
    game.start().run(120, "right")
    assert game["player.x"] == 14 * 8 - 4
    game.put(38, 13)
    game.run(2)
    game.run(60, "jump")
    assert game["player.y"] == 10 * 8


def test_the_run_animation_follows_its_list(game):
    game.start()
    name = "hero_sprites.frames[hero_sprites.animations[player.animation].frames[player.step]].name"
    shown = [game.run(1, "right") and game.ask(name)[0] for _ in range(30)]
    assert shown == [frame for frame in ("left_foot", "pass", "right_foot", "pass", "left_foot") for _ in range(6)]


def test_the_real_core_shows_the_same_frames(game, folder):
    heard = False
    with Tic80(folder / "build" / "game.tic") as tic:
        game.play_to_the_end()
        for frame, buttons in enumerate(game.history, 1):
            heard |= tic.run(1, [CORE_BUTTONS[name] for name in buttons.split()]).audio().any()
            if frame in game.pictures:
                pixels, covered = game.pictures[frame]
                assert np.array_equal((tic.rgb() != pixels).any(-1) | covered, covered), frame
    assert heard


def test_make_does_only_what_is_needed(folder):
    assert "up to date" in call("make", cwd=folder)
    (folder / "art" / "tiles.png").touch()
    assert "png2tic" in call("make", "-n", cwd=folder)
