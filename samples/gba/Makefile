# `make` converts the art and builds build/game.gba. It needs arm-none-eabi-gcc.

BUILD ?= build
LIB = ../lib/gba
ASSETS = $(patsubst %,$(BUILD)/%.c,sunset ending emblem font island props bar cast trig atan)
SOURCES = $(wildcard src/*.c) $(LIB)/sprites.c $(ASSETS)
include $(LIB)/rom.mk

# Symbols are named after the output. Each conversion lists the files that it read, so that make knows when to
# repeat it.
OUTPUT = --name $(basename $(@F)) -o $@ --depfile $@.d
-include $(wildcard $(BUILD)/*.d)
$(ASSETS): Makefile | $(BUILD)

$(BUILD)/sunset.c: art/title.png
	png2gba $< --bitmap 4 --compress best $(OUTPUT)

$(BUILD)/ending.c: art/ending.png
	png2gba $< --bitmap 4 --compress best $(OUTPUT)

# A mode 4 picture takes the room of the first 512 sprite tiles.
$(BUILD)/emblem.c: art/emblem.png
	oamgen --target gba $< --bpp 8 --affine --double-size --pivot 32,32 --tile-base 512 --compress lz77 $(OUTPUT)

# Every scene shows text, so the font lies past the other sprites' tiles and colours.
$(BUILD)/font.c: art/font.png
	oamgen --target gba $< --frame 8x10 --tile-base 640 --palette-base 15 --compress lz77 $(OUTPUT)

$(BUILD)/cast.c: art/hero.json art/foes.json art/items.json art/icons.json
	oamgen --target gba $(filter %.json,$^) --max-tiles 640 --max-palettes 15 --compress lz77 $(OUTPUT)

# The map gives two backgrounds, which share the 16 palettes with the status bar. Collision classes come from
# all of its layers.
ROOMS = --metatile 16x16 --room 15x9 --compress lz77

$(BUILD)/island.c: art/island.tmx
	png2gba $< $(ROOMS) --layer ground --max-tiles 512 --max-palettes 4 \
	    --classes open,solid,water,ledge,breakable,door --objects things --objects rooms \
	    --object-types hero,drip,moth,toad,star,oil,key,goal,ember,spit,puff $(OUTPUT)

$(BUILD)/props.c: art/island.tmx
	png2gba $< $(ROOMS) --layer props --max-tiles 512 --palette-base 4 --max-palettes 11 --blank-tile 0 $(OUTPUT)

$(BUILD)/bar.c: art/bar.png
	png2gba $< --map --palette-base 15 --compress-tiles lz77 $(OUTPUT)

# SIN and COS: 360 degrees, scaled by 256.
$(BUILD)/trig.c:
	trigtab --target gba --preset degrees -o $@

# Degrees for the slopes from 0/64 to 64/64.
$(BUILD)/atan.c:
	trigtab --target gba --function atan --entries 64 --guard 1 --scale 360 --type u8 -o $@

clean:
	rm -rf $(BUILD)

.PHONY: clean
