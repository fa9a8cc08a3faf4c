# Builds build/game.gb, 32 KiB, with sdcc. Set LIB to this folder, SOURCES to the .c files and ASSETS to the
# generated files, then include this file. HEADER is -yc for a game that uses colour where there is any, and
# -yC for one that needs it.

GB_FLAGS = -msm83 --std-c11 --Werror -I$(LIB) -Ibuild
OBJECTS = build/crt0.rel $(patsubst %.c,build/%.rel,$(notdir $(SOURCES)))

# -yN leaves out Nintendo's logo, which real hardware wants.
build/game.gb: build/game.ihx
	makebin -Z -yN $(HEADER) $< $@

# 0xC000 to 0xC0FF stays free, for a copy of OAM.
build/game.ihx: $(OBJECTS)
	sdcc -msm83 --no-std-crt0 --code-loc 0x200 --data-loc 0xC100 -o $@ $(OBJECTS)

build/crt0.rel: $(LIB)/crt0.s | build
	sdasgb -g -o $@ $<

define compile
build/$(notdir $(1:.c=.rel)): $(1) $(ASSETS) $(wildcard *.h */*.h $(LIB)/*.h) | build
	sdcc $$(GB_FLAGS) -c -o $$@ $$<
endef
$(foreach source,$(SOURCES),$(eval $(call compile,$(source))))

build:
	mkdir -p $@

.DELETE_ON_ERROR:
