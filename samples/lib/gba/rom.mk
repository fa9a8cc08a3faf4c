# Builds build/game.gba. Set LIB to this folder, SOURCES to the .c and .s files and ASSETS to the generated
# files, then include this file.

BUILD ?= build
CROSS ?= arm-none-eabi-
GBA_FLAGS = -mcpu=arm7tdmi -mthumb -std=c11 -O2 -Wall -Wextra -Werror -ffreestanding -I$(LIB) -I$(BUILD)
RUNTIME = $(LIB)/crt0.s $(LIB)/memory.c

$(BUILD)/game.gba: $(BUILD)/game.elf
	$(CROSS)objcopy -O binary $< $@

$(BUILD)/game.elf: $(RUNTIME) $(SOURCES) $(ASSETS) $(LIB)/gba.ld $(wildcard *.h */*.h $(LIB)/*.h) | $(BUILD)
	$(CROSS)gcc $(GBA_FLAGS) -nostdlib -T $(LIB)/gba.ld -o $@ $(RUNTIME) $(SOURCES) -lgcc

$(BUILD):
	mkdir -p $@

.DELETE_ON_ERROR:
