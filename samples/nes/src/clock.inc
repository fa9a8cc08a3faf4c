; Time and the controller. The game runs in ticks, 60 a second on every console.

; Tells PAL from NTSC: a frame is 33,248 cycles on one and 29,781 on the other, so this waits 31,600 and
; sees whether the next has begun. Call it at the start of a vertical blank.
clock_start:
    ldx #144
    ldy #25
@wait:
    dex
    bne @wait
    dey
    bne @wait
    bit PPUSTATUS
    bmi @done
    inc fifty_hertz
@done:
    rts

; Ends a tick: shows its picture, plays its sound and reads the controller for the next.
; At 50 Hz, every sixth tick is not shown and takes no time.
next_tick:
    jsr sound_tick
    lda fifty_hertz
    beq @show
    dec ticks_to_extra
    bpl @show
    lda #5
    sta ticks_to_extra
    bne @count
@show:
    inc picture_ready
@wait:
    lda picture_ready
    bne @wait
@count:
    inc ticks
    bne read_pad
    inc ticks+1

read_pad:
    ldy pad_held
    lda #1
    sta JOY1
    sta pad_held                ; this bit falls out after eight buttons
    lsr a
    sta JOY1
@button:
    lda JOY1
    and #3                      ; bit 1 is a Famicom's extra controller
    cmp #1
    rol pad_held
    bcc @button
    tya
    eor #$FF
    and pad_held
    sta pad_pressed
    rts
