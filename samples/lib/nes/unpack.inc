; Unpacks neslib RLE and PackBits to the PPU, at the address last given to PPUADDR. The picture must be off.
;
; Before including this file, set unpack_memory to four free bytes of zero page. Then, for example:
;
;     lda #<title_map
;     sta unpack_source
;     lda #>title_map
;     sta unpack_source+1
;     lda #TITLE_MAP_CODEC
;     ldx #<TITLE_MAP_UNPACKED_SIZE
;     ldy #>TITLE_MAP_UNPACKED_SIZE
;     jsr unpack

CODEC_NESLIB = 1
CODEC_PACKBITS = 2

unpack_source = unpack_memory
unpack_left = unpack_memory+2 ; PackBits: the bytes still to write
unpack_tag = unpack_memory+2 ; neslib
unpack_last = unpack_memory+3

; A is the codec; X and Y are the low and high bytes of the unpacked size. Changes A, X and Y.
unpack:
    cmp #CODEC_NESLIB
    beq unpack_neslib

; The stream has no end mark, so this needs the size in X and Y.
unpack_packbits:
    stx unpack_left
    sty unpack_left+1
    ldy #0
@block:
    lda unpack_left
    ora unpack_left+1
    beq unpack_done
    jsr unpack_read
    cmp #$80
    beq @block
    bcs @run
    jsr unpack_count
@literal:
    jsr unpack_read
    sta PPUDATA
    dex
    bne @literal
    beq @block
@run:
    eor #$FF
    adc #0 ; the carry is set
    jsr unpack_count
    jsr unpack_read
@repeat:
    sta PPUDATA
    dex
    bne @repeat
    beq @block

; Needs no size.
unpack_neslib:
    ldy #0
    jsr unpack_read
    sta unpack_tag
@next:
    jsr unpack_read
    cmp unpack_tag
    beq @run
    sta unpack_last
    sta PPUDATA
    bne @next
@run:
    jsr unpack_read
    tax
    beq unpack_done
    lda unpack_last
@repeat:
    sta PPUDATA
    dex
    bne @repeat
    beq @next

; Sets X to A + 1, and takes that many from unpack_left.
unpack_count:
    tax
    inx
    eor #$FF
    clc
    adc unpack_left
    sta unpack_left
    bcs unpack_done
    dec unpack_left+1
unpack_done:
    rts

; The stream's next byte in A. Y is the place in the stream.
unpack_read:
    lda (unpack_source),y
    iny
    bne unpack_done
    inc unpack_source+1
    rts
