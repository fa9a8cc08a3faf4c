; A ladybird in a walled garden. Left and right turn it, and up or A walks. ASM6 and ca65 both assemble this.

MIRRORING = 1
CHR_BANKS = 1

RADIUS = 6          ; of the box that walls stop

hero_x = $00        ; 2 bytes: 256ths of a pixel, then pixels
hero_y = $02
angle = $04         ; in steps of the sine table, clockwise from the right
buttons = $05
ready = $06         ; the sprites are ready for the NMI handler
old = $07           ; 2 bytes: a coordinate before it moved
source = $09        ; 2 bytes
cell_row = $0B

SPRITE_ZP = $10
SPRITE_OAM = $0200
SPRITE_HEIGHT = 8

    .include "lib/registers.inc"
    .include "lib/sprites.inc"
    .include "build/hero.asm"
    .include "build/walls.asm"
    .include "build/sine.asm"
room_nametable:
    .incbin "build/room.nam"
room_palette:
    .incbin "build/room.pal"

    .include "lib/reset.inc"
    jsr load_room
    lda #WALLS_START_X*16+8
    sta hero_x+1
    lda #WALLS_START_Y*16+8
    sta hero_y+1
    lda #CTRL_NMI+CTRL_SPRITES_1000
    sta PPUCTRL
main_loop:
    jsr read_buttons
    jsr steer
    jsr draw_hero
    inc ready
@wait:
    lda ready
    bne @wait
    jmp main_loop

nmi:
    pha
    lda ready
    beq @done
    lda #0
    sta ready
    sta OAMADDR
    sta PPUSCROLL
    sta PPUSCROLL
    lda #>SPRITE_OAM
    sta OAMDMA
    lda #MASK_BACKGROUND+MASK_SPRITES
    sta PPUMASK
@done:
    pla
irq:
    rti

; The sprite palette goes first, because its first byte also sets the backdrop.
load_room:
    ldx #0
    lda #$3F
    sta PPUADDR
    lda #$10
    sta PPUADDR
@hero_color:
    lda hero_palette,x
    sta PPUDATA
    inx
    cpx #16
    bne @hero_color
@room_color:                    ; the address has wrapped to the background's palettes
    lda room_palette-16,x
    sta PPUDATA
    inx
    cpx #32
    bne @room_color

    ldy #0
    lda #$20
    sta PPUADDR
    sty PPUADDR
    lda #<room_nametable
    sta source
    lda #>room_nametable
    sta source+1
    ldx #4
@cell:
    lda (source),y
    sta PPUDATA
    iny
    bne @cell
    inc source+1
    dex
    bne @cell
    rts

read_buttons:
    ldx #1
    stx JOY1
    stx buttons
    dex
    stx JOY1
@button:
    lda JOY1
    lsr a
    rol buttons
    bcc @button
    rts

steer:
    ldy angle
    lda buttons
    and #PAD_LEFT
    beq @right
    dey
@right:
    lda buttons
    and #PAD_RIGHT
    beq @turned
    iny
@turned:
    tya
    and #SINE_STEPS-1
    sta angle
    lda buttons
    and #PAD_UP+PAD_A
    beq @done
    lda angle
    clc
    adc #SINE_COS_OFFSET
    tay
    ldx #0
    jsr move
    ldy angle
    ldx #hero_y-hero_x
    jsr move
@done:
    rts

; Adds entry Y of the sine table to the coordinate at hero_x+X, unless that leads into a wall.
move:
    lda hero_x,x
    sta old
    clc
    adc sine_table_lo,y
    sta hero_x,x
    lda hero_x+1,x
    sta old+1
    adc sine_table_hi,y
    sta hero_x+1,x
    lda hero_y+1
    sec
    sbc #RADIUS
    jsr edge_touches_wall
    bne @undo
    lda hero_y+1
    clc
    adc #RADIUS-1
    jsr edge_touches_wall
    beq @done
@undo:
    lda old
    sta hero_x,x
    lda old+1
    sta hero_x+1,x
@done:
    rts

; Clears Z if either end of the hero's box, on line A of the screen, is in a wall. Keeps X.
edge_touches_wall:
    lsr a
    lsr a
    lsr a
    and #$1E                    ; a row of 16 cells is two bytes
    sta cell_row
    lda hero_x+1
    sec
    sbc #RADIUS
    jsr is_wall
    bne @done
    lda hero_x+1
    clc
    adc #RADIUS-1
    jsr is_wall
@done:
    rts

; Clears Z if column A of the screen is a wall in cell_row.
is_wall:
    pha
    lsr a
    lsr a
    lsr a
    lsr a
    and #7
    tay
    pla
    asl a                       ; the right half of the screen is in a row's second byte
    lda walls_bits,y
    ldy cell_row
    bcc @test
    iny
@test:
    and walls_mask,y
    rts

; The sheet has a frame for each eighth of a turn.
draw_hero:
    jsr sprites_begin
    lda angle
    clc
    adc #SINE_STEPS/16
    lsr a
    lsr a
    lsr a
    lsr a
    and #HERO_FRAME_COUNT-1
    tax
    lda hero_frames_lo,x
    sta sprite_frame
    lda hero_frames_hi,x
    sta sprite_frame+1
    lda hero_x+1
    sta sprite_x
    lda hero_y+1
    sta sprite_y
    jsr sprite_draw
    jmp sprites_end
