; Plays oamgen's animations. ASM6 and ca65 both assemble this file. Include sprites.inc first.
;
; Define ANIMATORS as the address of 3 bytes of RAM for each thing that is animated. The routines take
; X = 0, 3, 6... to choose one. They keep X, and change A, Y and sprite_frame.

animator_step = ANIMATORS       ; 2 bytes: address of the current step
animator_ticks = ANIMATORS+2    ; how long it has been shown

; Starts the animation whose address is in A (low) and Y (high).
animation_start:
    sta animator_step,x
    tya
    sta animator_step+1,x
    lda #0
    sta animator_ticks,x
    rts

; Call it once a picture. Returns the frame number to draw in A. The carry is set once an animation that
; does not loop is over; it then stays on its last frame.
animation_tick:
    lda animator_step,x
    sta sprite_frame
    lda animator_step+1,x
    sta sprite_frame+1
    ldy #1
    lda animator_ticks,x
    cmp (sprite_frame),y
    bcs @next
    inc animator_ticks,x
    dey
    lda (sprite_frame),y
    rts
@next:
    ldy #3
    lda (sprite_frame),y
    bne @forward
    dey
    lda (sprite_frame),y        ; the end: how many steps to go back
    bne @loop
    tay
    lda (sprite_frame),y
    rts
@loop:
    tay
@back:
    lda sprite_frame
    sec
    sbc #2
    sta sprite_frame
    bcs @same_page
    dec sprite_frame+1
@same_page:
    dey
    bne @back
@forward:
    lda sprite_frame
    ldy sprite_frame+1
    clc
    adc #2
    bcc @start
    iny
@start:
    jsr animation_start
    jmp animation_tick
