# The commands come from PATH, or else from this repository's build.
export PATH := $(PATH):$(abspath ../../build/bin)

BUILD ?= build
# For TIC-80 Pro's text form: make CART=game.lua
CART ?= game.tic

# The backdrop goes below the level in the map. The classes become flags 0 to 7, as game.lua names them.
# png2tic keeps what a cart already holds, so the old one goes first.
$(BUILD)/$(CART): Makefile
	mkdir -p $(BUILD)
	rm -f $@
	png2tic art/level.tmx art/backdrop.png --map --classes solid,ledge,thorn,gem,key,door,start,lamp \
	    --animations art/hero.json --code game.lua -o $@ --depfile $@.d

-include $(BUILD)/$(CART).d

.PHONY: clean
clean:
	rm -rf $(BUILD)
