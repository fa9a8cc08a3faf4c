; Draws oamgen's NES frames (--layout neslib, the default). ASM6 and ca65 both assemble this file.
;
; Define before including it:
;   SPRITE_ZP      the first of 15 free zero-page bytes, written with at most two hex digits
;   SPRITE_OAM     the page that the NMI handler copies to OAM, such as $0200
;   SPRITE_HEIGHT  8 or 16
;   SPRITE_FIXED_ORDER  optional: fill OAM from slot 0 in drawing order, and never rotate it
; ca65 needs a name defined before its use to see that it is in zero page, so include this file first.

sprite_frame = SPRITE_ZP        ; 2 bytes: address of the frame to draw
sprite_x = SPRITE_ZP+2          ; 2 bytes, signed: where the pivot goes on the screen
sprite_y = SPRITE_ZP+4          ; 2 bytes, signed
sprite_flags = SPRITE_ZP+6      ; flips, SPRITE_BEHIND and palette bits, XORed into every piece

sprite_left = SPRITE_ZP+7       ; 2 bytes: what offsets are added to
sprite_top = SPRITE_ZP+9        ; 2 bytes
sprite_slot = SPRITE_ZP+11      ; offset of the next free OAM slot
sprite_first = SPRITE_ZP+12     ; and of this picture's first
sprite_room = SPRITE_ZP+13      ; free slots
sprite_temp = SPRITE_ZP+14

SPRITE_BEHIND = $20
SPRITE_HFLIP = $40
SPRITE_VFLIP = $80

; The PPU drops the sprites in the highest slots of a crowded line. Scattering them over OAM, from another
; start in every picture, turns a lost sprite into flicker. Both strides are odd, so all slots get a turn.
.ifdef SPRITE_FIXED_ORDER
SPRITE_STRIDE = 4
.else
SPRITE_STRIDE = 27*4
SPRITE_ROTATION = 23*4
.endif

; Starts a picture. Changes A.
sprites_begin:
.ifdef SPRITE_FIXED_ORDER
    lda #0
.else
    lda sprite_first
    and #$FC
    clc
    adc #SPRITE_ROTATION
.endif
    sta sprite_first
    sta sprite_slot
    lda #64
    sta sprite_room
    rts

; Draws sprite_frame with its pivot at sprite_x, sprite_y. Pieces that start off the screen, or that find
; OAM full, are left out. Changes A, X and Y, and none of the arguments.
sprite_draw:
    ; An offset XOR $80 is that offset plus 128, with no sign to extend. XOR $7F also negates it, less one.
    lda #128
    bit sprite_flags
    bvc @left
    lda #128+7
@left:
    sta sprite_temp
    lda sprite_x
    sec
    sbc sprite_temp
    sta sprite_left
    lda sprite_x+1
    sbc #0
    sta sprite_left+1
    lda #128+1                  ; the PPU shows a sprite one line below its Y
    bit sprite_flags
    bpl @top
    lda #128+SPRITE_HEIGHT
@top:
    sta sprite_temp
    lda sprite_y
    sec
    sbc sprite_temp
    sta sprite_top
    lda sprite_y+1
    sbc #0
    sta sprite_top+1
    ldx sprite_slot
    ldy #0
    lda sprite_room
    beq @done
@piece:
    lda (sprite_frame),y
    iny
    eor #$80
    beq @done
    bit sprite_flags
    bvc @place_x
    eor #$FF
@place_x:
    clc
    adc sprite_left
    sta SPRITE_OAM+3,x
    lda sprite_left+1
    adc #0
    bne @skip
    lda (sprite_frame),y
    eor #$80
    bit sprite_flags
    bpl @place_y
    eor #$FF
@place_y:
    clc
    adc sprite_top
    sta SPRITE_OAM,x
    lda sprite_top+1
    adc #0
    bne @skip
    lda SPRITE_OAM,x
    cmp #239
    bcs @skip
    iny
    lda (sprite_frame),y
    sta SPRITE_OAM+1,x
    iny
    lda (sprite_frame),y
    eor sprite_flags
    sta SPRITE_OAM+2,x
    iny
    txa
    clc
    adc #SPRITE_STRIDE
    tax
    dec sprite_room
    bne @piece
@done:
    stx sprite_slot
    rts
@skip:
    iny
    iny
    iny
    jmp @piece

; Ends a picture by hiding the slots that were not used. Changes A, X and Y.
sprites_end:
    ldy sprite_room
    beq @done
    lda sprite_slot
@hide:
    tax
    lda #$FF
    sta SPRITE_OAM,x
    txa
    clc
    adc #SPRITE_STRIDE
    dey
    bne @hide
@done:
    rts
