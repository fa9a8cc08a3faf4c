# The commands come from PATH, or else from this repository's build.
export PATH := $(PATH):$(abspath ../../build/bin)

LIB = ../lib/gb
BUILD ?= build
HEADER = -yc
ASSETS = $(addprefix $(BUILD)/,art.c actors.c levels.c sine.c)
SOURCES = main.c ball.c bricks.c screen.c $(LIB)/sprites.c $(LIB)/unpack.c $(ASSETS)

include $(LIB)/rom.mk
-include $(ASSETS:.c=.d)

OUTPUT = -o $@ --name $(basename $(@F)) --depfile $(@:.c=.d)

# One tile set serves both consoles: each palette runs from light to dark, and no tile is mirrored.
# Tiles 0 to 15 are left for the sprites.
$(BUILD)/art.c: art/title.png art/court.png art/bricks.png art/font.png Makefile | $(BUILD)
	png2gb $(filter %.png,$^) --mode cgb --indices keep --map --no-flip --tile-base 16 --max-tiles 240 \
	    --compress packbits $(OUTPUT)

$(BUILD)/actors.c: art/sprites.json Makefile | $(BUILD)
	oamgen $< --target gbc --indices keep --max-sprites 3 --max-tiles 16 $(OUTPUT)

# The classes are in the order of the rows of bricks.png. No level starts with a cracked brick.
$(BUILD)/levels.c: art/levels.txt Makefile | $(BUILD)
	mapbits $< --target gb --legend art/legend.txt --room 9x8 --class-bits 8 \
	    --classes none,red,amber,green,blue,cracked=5,hard,iron $(OUTPUT)

$(BUILD)/sine.c: Makefile | $(BUILD)
	trigtab --target gb --function sin --entries 64 --turn quarter --scale 256 --type s16 $(OUTPUT)

.PHONY: clean
clean:
	rm -rf $(BUILD)
