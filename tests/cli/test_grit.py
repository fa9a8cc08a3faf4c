"""png2gba --grit, on its own and beside grit when that is on PATH."""

import re
import subprocess
from pathlib import Path

import numpy as np
import pytest

from pictures import BLACK, BLUE, RED, draw_gba, gba_source, numbered_sheet, read, stripes
from support import corpus_files, save_indexed, save_rgb, tool


def convert(run, flags, *words, status=0):
    Path("a.grit").write_text(flags)
    return run("png2gba", "--grit", "a.grit", *words, status=status)


def declarations(header):
    return re.findall(r"#define \w+Len \d+|extern const [\w ]+\[\d+\]", Path(header).read_text())


def as_raw_outputs(base):
    for part, name in (("img", "t"), ("map", "m"), ("pal", "p")):
        Path(f"{base}.{part}.bin").rename(f"{name}.bin")


def test_symbols_types_and_default_names(run):
    save_indexed("a.png", numbered_sheet(3, 3), [BLACK, RED])
    convert(run, "# a map\r\n-gt -gB 4 -mRtf -pn 16 -s level-1\r\n")
    assert declarations("a.h") == [
        "#define level_1TilesLen 128", "#define level_1MapLen 6", "#define level_1PalLen 4",
        "extern const unsigned int level_1Tiles[32]", "extern const unsigned short level_1Map[4]",
        "extern const unsigned short level_1Pal[2]"]
    assert "level_1Tiles:" in Path("a.s").read_text()
    convert(run, "-gB4 -m -ma 0x2010 -ftb -fh!", "-o", "raw")
    assert list(read("raw.map.bin", "<u2")[:3]) == [0x2011, 0x2012, 0x2013] and not Path("raw.h").exists()


def test_spaced_and_glued_values_agree(run):
    save_indexed("a.png", numbered_sheet(16, 4), [BLACK, RED])
    convert(run, "-gB4 -gzl -gu16 -Mw2 -Mh2 -mRtpf -mLf -al16 -pT1 -sx", "-o", "one.c")
    convert(run, "-gB 4 -gz l -gu 16\n-Mw 2 -Mh 2 -mR tpf -mL f -al 16 -pT 1 -s x", "-o", "two.c")
    assert Path("one.c").read_bytes() == Path("two.c").read_bytes() and "xMetaMap" in Path("one.h").read_text()


def test_other_flags_are_named(run):
    save_indexed("a.png", stripes([1]), [BLACK, RED])
    error = convert(run, "-gB4 -mu16\n -fx tiles.png -ftr -gB9x", status=2).stderr
    assert "a.grit:1:6: error: the grit flag '-mu16'" in error and "a.grit:2:2: error: the grit flag '-fx'" in error
    assert "-ftr is not supported" in error and "'9x'" in error


def test_true_color_art_is_packed_around_the_key(run):
    save_rgb("a.png", stripes([(255, 0, 255), RED, BLUE]))
    convert(run, "-gB4 -gT -m -ftb")
    as_raw_outputs("a")
    assert (draw_gba(8) == np.where(gba_source("a.png") == 0x7C1F, -1, gba_source("a.png"))).all()


def both(run, path, flags):
    subprocess.run([tool("grit"), path, *flags.split(), "-ftb", "-s", "x", "-o", "theirs"], check=True)
    convert(run, f"{flags} -ftb -sx", path, "-o", "ours")


NO_CHOICE = ["-gt -gB4", "-gB8 -gu8", "-gb -gB8 -pn16", "-gb -gB4 -gu16 -p!", "-gb -gB16", "-gb -gB16 -gT!",
             "-gb -gB16 -gT00FF00", "-gB4 -Mw2 -Mh2 -pT3", "-gB4 -gT 03E0 -ps2 -pe9", "-gB2 -al8 -at8 -aw20 -ab32",
             "-gB8 -mRt -mLs -ma16", "-gB8 -mR! -ah16", "-gB8 -mRa -mLa -ar64 -ah64", "-gB8 -mRt -Mw2 -Mh2 -g!",
             "-gB8 -mRt -Mw2 -Mh4 -mLs", "-Z0 -gB8"]


@pytest.mark.parametrize("flags", NO_CHOICE)
@pytest.mark.parametrize("path", corpus_files("gba-bg4/bg4-tree.png", "gba-bg4/bg4-monoscope.png",
                                              "gba-bg8/bg8-village1.png", "gba-sprites/obj-ninja.png"))
def test_same_bytes_as_grit(run, path, flags):
    both(run, path, flags)
    theirs = {file.name[6:]: file.read_bytes() for file in Path().glob("theirs*.bin")}
    assert theirs and theirs == {file.name[4:]: file.read_bytes() for file in Path().glob("ours*.bin")}
    assert sorted(declarations("ours.h")) == sorted(declarations("theirs.h"))


@pytest.mark.parametrize("path", corpus_files("gba-bg4/bg4-[bcdm]*.png", "gba-bg4/bg4-sta[r]*.png",
                                              "planted/world-1024.png"))
def test_same_picture_as_grit(run, path):
    both(run, path, "-gB4 -mRtpf")
    width = gba_source(path).shape[1]
    as_raw_outputs("theirs")
    theirs, size = draw_gba(width), len(read("t.bin"))
    as_raw_outputs("ours")
    assert (draw_gba(width) == theirs).all() and len(read("t.bin")) == size


@pytest.mark.parametrize("flag", ["-Zl", "-Zr", "-Zh"])
def test_compressed_parts_unpack_to_the_plain_ones(run, flag):
    save_indexed("a.png", numbered_sheet(16, 4), [BLACK, RED])
    convert(run, "-gB4 -m -ftb", "-o", "plain")
    convert(run, f"-gB4 -m -ftb {flag}", "-o", "packed")
    for part in ("img", "map", "pal"):
        assert run("decompress", f"packed.{part}.bin", "-o", "-").stdout == Path(f"plain.{part}.bin").read_bytes()


def test_art_that_grit_would_garble_is_packed(run, corpus):
    path = corpus / "gba-bg4/bg4-stage2.png"
    convert(run, "-gB4 -mRtpf -ftb", path, "-o", "a")
    as_raw_outputs("a")
    assert (draw_gba(512) == gba_source(path)).all()
