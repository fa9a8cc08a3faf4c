; Start-up code for sdcc. makebin fills in the cartridge header.
    .module crt0
    .area _HEADER (ABS)

    .org 0x40                   ; the vertical blank only wakes the processor from halt
    reti

    .org 0x100
    nop
    jp start

    .org 0x150
start:
    di
    ld sp, #0xE000
    ld e, a                     ; the boot ROM says here which console this is

    ld hl, #0xC000
clear_ram:
    xor a
    ld (hl+), a
    ld a, h
    cp #0xE0
    jr nz, clear_ram

    ld a, e
    ld (_console), a

    ld hl, #s__INITIALIZER
    ld de, #s__INITIALIZED
    ld bc, #l__INITIALIZER
copy_variables:
    ld a, b
    or c
    jr z, run
    ld a, (hl+)
    ld (de), a
    inc de
    dec bc
    jr copy_variables

run:
    call _main
finished:
    jr finished

; The order of the areas: ROM, then RAM.
    .area _CODE
    .area _HOME
    .area _INITIALIZER
    .area _GSINIT
    .area _GSFINAL
    .area _DATA
_console::
    .ds 1
    .area _INITIALIZED
