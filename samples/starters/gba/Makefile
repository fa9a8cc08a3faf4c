# `make` converts the art and builds build/game.gba. It needs arm-none-eabi-gcc.
RETROCONV ?= retroconv

LIB = lib
ASSETS = build/room.c build/hero.c build/walls.c build/sine.c
SOURCES = main.c $(LIB)/sprites.c $(ASSETS)
include $(LIB)/rom.mk

build/room.c: art/room.png Makefile | build
	$(RETROCONV) png2gba $< --map -o $@

build/hero.c: art/hero.png Makefile | build
	$(RETROCONV) oamgen --target gba $< --frame 16x16 --pivot 8,8 -o $@

build/walls.c: art/walls.txt Makefile | build
	$(RETROCONV) mapbits --target gba $< --legend P=@start -o $@

build/sine.c: Makefile | build
	$(RETROCONV) trigtab --target gba --function sincos --entries 128 --scale 256 -o $@

clean:
	rm -rf build

.PHONY: clean
