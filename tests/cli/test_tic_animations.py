"""png2tic --animations: frames in the sheet, and their table in Lua and Python."""

import json
import runpy
import subprocess
from pathlib import Path

import numpy as np
import pytest

from support import corpus_files, load_rgba, save_indexed, save_rgb, tool
from tic_cart import Cart

PALETTE = [(i * 16, 255 - i * 9, i * 37 % 256) for i in range(16)]
ODD_NAME = 'end"]\\\n-- <MAP> script: é'


@pytest.fixture
def frames():
    """Three frames of 12x20, of which the last is the first again."""
    pixels = np.random.default_rng(1).integers(0, 16, (3, 20, 12))
    pixels[2] = pixels[0]
    save_indexed("hero.png", np.hstack(pixels), PALETTE, transparency=0)
    Path("2 hero.json").write_text(json.dumps({
        "image": "hero.png", "frame": [12, 20], "pivot": [6, 20],
        "frames": [{"name": "stand", "boxes": {"body": [1, 2, 3, 4]}}, {}, {}],
        "animations": {"walk": {"frames": [0, 1, 2], "ms": [100, 50, 500], "direction": "pingpong"},
                       ODD_NAME: {"frames": [1], "ticks": 7, "loop": False}}}))
    return pixels


def test_python_table_and_frames(run, frames):
    run("png2tic", "--animations", "2 hero.json", "--name", "hero", "-o", "a.tic", "--out-animations", "a.py")
    table = runpy.run_path("a.py")["hero_sprites"]
    assert table["frames"][0] == {"x": -6, "y": -20, "w": 2, "h": 3, "id": 256, "name": "stand",
                                  "boxes": {"body": {"x": -5, "y": -18, "w": 3, "h": 4}}}
    assert [frame["id"] for frame in table["frames"]] == [256, 258, 256]
    assert table["animations"] == {"walk": {"loop": True, "frames": [0, 1, 2, 1], "ticks": [6, 3, 30, 3]},
                                   ODD_NAME: {"loop": False, "frames": [1], "ticks": [7]}}
    for frame, pixels in zip(table["frames"], frames):
        assert np.array_equal(Cart("a.tic").sprite(frame["id"], 2, 3), np.pad(pixels, ((0, 4), (0, 4))))


def test_a_solid_frame_is_made_up_to_whole_tiles_with_clear(run):
    pixels = np.zeros((12, 24, 4), int)
    pixels[:, :12] = pixels[2:9, 14:20] = 200, 0, 0, 255
    run("png2tic", "--animations", save_rgb("a.png", pixels), "--frame", "12x12", "-o", "a.tic")
    assert np.array_equal(Cart("a.tic").sprite(256, 2, 2) != 0, np.pad(np.ones((12, 12), bool), (0, 4)))


def test_the_lua_table_goes_before_the_code_and_names_stay_text(run, frames):
    Path("main.lua").write_text("for name, list in pairs(hero_sprites.animations) do\n"
                                "  if not list.loop then io.write(name, hero_sprites.frames[list.frames[1]].id) end\n"
                                "end\n")
    run("png2tic", "--animations", "2 hero.json", "--name", "hero", "--code", "main.lua", "-o", "a.lua")
    code = Cart("a.lua").code
    assert b"<MAP>" not in code and b"script:" not in code
    assert subprocess.run([tool("lua5.3"), "a.lua"], capture_output=True, text=True).stdout == f"{ODD_NAME}258"


def test_frames_go_around_a_sheet_and_sources_keep_their_names(run, frames):
    save_indexed("tiles.png", np.ones((8, 120)), PALETTE)
    Path("foe.json").write_text(Path("2 hero.json").read_text())
    run("png2tic", "tiles.png", "--animations", "foe.json", "--animations", "2 hero.json", "--sprite-base", 0,
        "-o", "a.tic", "--out-animations", "a.py")
    table = runpy.run_path("a.py")["foe_sprites"]
    assert [frame["id"] for frame in table["frames"]] == [16, 18, 16] * 2
    assert table["animations"]["2 hero_walk"]["frames"] == [3, 4, 5, 4]
    assert np.array_equal(Cart("a.tic").sprite(18, 2, 3)[:20, :12], frames[1])


def test_the_table_never_replaces_a_users_file(run, frames):
    words = "png2tic", "--animations", "2 hero.json", "-o", "a.tic", "--out-animations"
    run(*words, "table.lua")
    run(*words, "table.lua")
    Path("game.lua").write_text("-- mine\n")
    run(*words, "game.lua", status=1)
    assert Path("game.lua").read_text() == "-- mine\n"
    assert "Lua or Python" in run(*words, "table.js", status=2).stderr


def test_frames_that_do_not_fit(run, frames):
    result = run("png2tic", "--animations", "2 hero.json", "--sprite-base", 478, "-o", "a.tic", status=1)
    assert "frame 1 needs 2x3 free tiles" in result.stderr


def test_a_sheet_with_no_transparency_asks_for_its_key(run):
    pixels = np.full((8, 8, 3), (255, 0, 255))
    pixels[3, 3] = 9
    save_rgb("a.png", pixels)
    assert "--transparent ff00ff" in run("png2tic", "--animations", "a.png", "-o", "a.tic", status=1).stderr
    run("png2tic", "--animations", "a.png", "--transparent", "ff00ff", "-o", "a.tic")
    assert np.argwhere(Cart("a.tic").sprite(256)).tolist() == [[3, 3]]


@pytest.mark.parametrize("path", corpus_files("aseprite/beetle.aseprite", "aseprite/deliveryman.*e",
                                              "aseprite/deliveryman.json"))
def test_aseprite_frames_match_the_exported_sheet(run, path):
    run("png2tic", "--animations", path, "--name", "a", "-o", "a.tic", "--out-animations", "a.py")
    cart, sheet = Cart("a.tic"), load_rgba(path.with_suffix(".png"))
    exported = json.loads(path.with_suffix(".json").read_text())["frames"].values()
    for frame, source in zip(runpy.run_path("a.py")["a_sprites"]["frames"], exported, strict=True):
        x, y, width, height = (source["frame"][key] for key in "xywh")
        slots, expected = cart.sprite(frame["id"], frame["w"], frame["h"]), sheet[y:y + height, x:x + width]
        assert np.array_equal(slots > 0, expected[..., 3] > 0)
        assert np.array_equal(cart.palette()[slots[slots > 0]], expected[slots > 0][:, :3])


def test_a_trimmed_frame_gets_its_edges_back(run, frames):
    Path("a.json").write_text(json.dumps({"meta": {"image": "hero.png"}, "frames": [{
        "frame": {"x": 12, "y": 0, "w": 5, "h": 6}, "trimmed": True, "duration": 100,
        "spriteSourceSize": {"x": 2, "y": 9, "w": 5, "h": 6}, "sourceSize": {"w": 8, "h": 16}}]}))
    run("png2tic", "--animations", "a.json", "-o", "a.tic")
    assert np.array_equal(Cart("a.tic").sprite(256, 1, 2), np.pad(frames[1][:6, :5], ((9, 1), (2, 1))))
