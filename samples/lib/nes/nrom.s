; An NROM cartridge for ca65, linked with nrom.cfg. See nrom.asm, which makes the same bytes with ASM6.

CA65 = 1 ; for .ifdef

.macro chr_offset position
    .res position - (* - chr_start)
.endmacro

.segment "HEADER"
    .byte "NES", $1A, 2, CHR_BANKS, MIRRORING, 0, 0, 0, 0, 0, 0, 0, 0, 0

.segment "CODE"
    .include "main.inc"

.segment "VECTORS"
    .word nmi, reset, irq

.segment "CHR"
.if CHR_BANKS
chr_start:
    .include "chr.inc"
    chr_offset $2000
.endif
