; The PPU: loading a scene, and the NMI handler that shows each picture.

BACKGROUND_TILES = $0000
SPRITE_TILES = $1000
TOP_SCREEN = $2000
BOTTOM_SCREEN = $2800
ATTRIBUTES = $03C0              ; within a screen
PALETTES = $3F00

STATUS_LINES = 32
CONTROL = CTRL_NMI+CTRL_SPRITES_1000
RAW = 0                         ; a codec for `upload`

; For use without the NMI. Keeps A, X and Y.
wait_for_blank:
    bit PPUSTATUS
@wait:
    bit PPUSTATUS
    bpl @wait
    rts

; Turns the picture and the NMI off, so that the PPU can be loaded.
screen_off:
    lda #CONTROL-CTRL_NMI
    sta PPUCTRL
    jsr wait_for_blank
    lda #0
    sta PPUMASK
    sta in_maze
    rts

; Sets the palettes: the sprites', and the background's from the address in A (low) and Y (high).
; The picture comes on with the next tick.
screen_on:
    sta pointer
    sty pointer+1
    jsr wait_for_blank          ; at any other time the colours would streak across the screen
    lda #>(PALETTES+16)
    sta PPUADDR
    lda #<(PALETTES+16)
    sta PPUADDR
    ldy #0
@sprites:
    lda cast_palette,y
    sta PPUDATA
    iny
    cpy #16
    bne @sprites
    ldy #0                      ; the address has wrapped; the background goes last, to set the backdrop
@background:
    lda (pointer),y
    sta PPUDATA
    iny
    cpy #16
    bne @background
    lda #0
    sta PPUADDR
    sta PPUADDR
    lda #CONTROL
    sta PPUCTRL
    rts

; Loads the PPU from the list at A (low) and Y (high). An entry is four words: PPU address, source,
; unpacked size and codec. A size of 0 ends the list.
upload:
    sta upload_list
    sty upload_list+1
@entry:
    ldy #0
    jsr upload_word
    sta PPUADDR
    stx PPUADDR
    jsr upload_word
    stx unpack_source
    sta unpack_source+1
    jsr upload_word
    stx temp
    sta temp+1
    ora temp
    beq @done
    lda (upload_list),y
    ldx temp
    ldy temp+1
    jsr upload_data
    lda upload_list
    clc
    adc #8
    sta upload_list
    bcc @entry
    inc upload_list+1
    bcs @entry
@done:
    rts

; The list's next word in X (low) and A (high).
upload_word:
    lda (upload_list),y
    tax
    iny
    lda (upload_list),y
    iny
    rts

; As `unpack`, but it also copies RAW data.
upload_data:
    cmp #RAW
    beq @copy
    jmp unpack
@copy:
    ldy #0
@byte:
    jsr unpack_read
    sta PPUDATA
    txa
    bne @same_page
    dec temp+1
@same_page:
    dex
    bne @byte
    lda temp+1
    bne @byte
    rts

; Draws frame A of art/cast.json at sprite_x and sprite_y, with sprite_flags. Keeps X.
draw_frame:
    tay
    lda cast_frames_lo,y
    sta sprite_frame
    lda cast_frames_hi,y
    sta sprite_frame+1
    txa
    pha
    jsr sprite_draw
    pla
    tax
    rts

; Draws frame A at X and Y, unflipped.
draw_frame_at:
    stx sprite_x
    sty sprite_y
    ldx #0
    stx sprite_y+1
    stx sprite_flags
    beq draw_frame

nmi:
    pha
    txa
    pha
    tya
    pha
    lda picture_ready
    beq @scroll
    lda #0
    sta picture_ready
    sta OAMADDR
    lda #>SPRITE_OAM
    sta OAMDMA
    lda in_maze
    beq @scroll
    jsr maze_show
    jsr status_show
@scroll:
    lda #0
    sta PPUSCROLL
    sta PPUSCROLL
    lda #CONTROL
    sta PPUCTRL
    lda #MASK_BACKGROUND+MASK_SPRITES
    sta PPUMASK
    lda in_maze
    beq @done
    jsr split_screen
@done:
    pla
    tay
    pla
    tax
    pla
irq:
    rti

; Ends a picture of the maze. Sprite 0 becomes a dot behind the status bar's last line, for split_screen.
; What was in its slot moves to a free one.
place_sprite_zero:
    jsr sprites_end
    ldx sprite_slot
    ldy #0
    sty sprite_slot
@move:
    lda SPRITE_OAM,y
    sta SPRITE_OAM,x
    inx
    iny
    cpy #4
    bne @move
    lda #CAST_FRAME_BUBBLE_DOT
    ldx #212                    ; from here, split_screen's last write falls between two lines
    ldy #STATUS_LINES-1
    jsr draw_frame_at
    lda SPRITE_OAM+2
    ora #SPRITE_BEHIND
    sta SPRITE_OAM+2
    rts

; Waits until the status bar has been drawn, then scrolls the maze below it.
split_screen:
    lda camera
    clc
    adc #STATUS_LINES
    tay
    and #$F8
    asl a
    asl a
    ldx #0
@last_hit:
    bit PPUSTATUS
    bvs @last_hit
@hit:
    bit PPUSTATUS
    bvc @hit
    stx PPUADDR                 ; only this order of writes moves the picture up or down in mid-frame
    sty PPUSCROLL
    stx PPUSCROLL
    sta PPUADDR
    rts
