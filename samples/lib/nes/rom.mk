# Builds main.inc and chr.inc into build/game.nes with ca65, or build/game-asm6.nes with ASM6.
# Set LIB to this folder and ASSETS to the generated files, then include this file.

ASM6 ?= asm6f
PROGRAM = $(wildcard *.inc */*.inc $(LIB)/*.inc) $(ASSETS)

# build/game.labels lists every label's address, for a debugger.
build/game.nes: $(LIB)/nrom.s $(LIB)/nrom.cfg $(PROGRAM) | build
	ca65 -g -I . -o build/game.o $<
	ld65 -C $(LIB)/nrom.cfg -Ln build/game.labels -o $@ build/game.o

build/game-asm6.nes: $(LIB)/nrom.asm $(PROGRAM) | build
	$(ASM6) -q $< $@

build:
	mkdir -p $@

.DELETE_ON_ERROR:
