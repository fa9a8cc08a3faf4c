; An NROM cartridge with 32 KiB of program, for ASM6 and asm6f. nrom.s makes the same bytes with ca65.
;
; It includes two files from the working directory:
;   main.inc  the program. It defines the labels reset, nmi and irq, and the constants
;             MIRRORING (1 for screens side by side, 0 for stacked) and CHR_BANKS (1, or 0 for CHR RAM).
;   chr.inc   the tiles. It can use `chr_offset $1000` to move on to the second pattern table.

.macro chr_offset position
    .pad position
.endm

    .byte "NES", $1A, 2, CHR_BANKS, MIRRORING, 0, 0, 0, 0, 0, 0, 0, 0, 0

    .base $8000
    .include "main.inc"
    .pad $FFFA
    .word nmi, reset, irq

.if CHR_BANKS
    .base 0
    .include "chr.inc"
    chr_offset $2000
.endif
