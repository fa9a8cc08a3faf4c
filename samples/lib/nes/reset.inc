; Start-up. It falls through to what follows with RAM clear, the picture off and the PPU ready.

reset:
    sei
    cld
    ldx #$40
    stx APU_FRAME
    ldx #$FF
    txs
    inx
    stx PPUCTRL
    stx PPUMASK
    stx DMC_FREQ
    bit PPUSTATUS
; The PPU ignores writes until about the second vertical blank.
@first_blank:
    bit PPUSTATUS
    bpl @first_blank
    txa
@clear:
    sta $00,x
    sta $0100,x
    sta $0200,x
    sta $0300,x
    sta $0400,x
    sta $0500,x
    sta $0600,x
    sta $0700,x
    inx
    bne @clear
@second_blank:
    bit PPUSTATUS
    bpl @second_blank
