; One game, from the first depth to a win or the last life.

DEPTHS = 3

game:
    lda #0
    ldx #DIGITS-1
@digit:
    sta score,x
    dex
    bpl @digit
    sta depth
    lda #LIVES_AT_START
    sta lives
    lda ticks
    sta random_state
@next_depth:
    inc depth
    jsr maze_load
@next_life:
    jsr turtle_start
    jsr chasers_start
    lda #sound_ready-sounds
    ldx #CAST_FRAME_BANNER_READY
    ldy #100
    jsr announce
    jsr play
    bcc @cleared

    lda #CAST_FRAME_TURTLE_HIDING
    sta turtle_frame
    dec lives
    lda #sound_caught-sounds
    jsr sound_play
    jsr freeze
    lda lives
    bne @next_life
    lda #sound_game_over-sounds
    ldx #CAST_FRAME_BANNER_GAME_OVER
    ldy #240
    jmp announce

@cleared:
    lda #1
    ldy #THOUSANDS
    jsr score_add
    lda depth
    cmp #DEPTHS
    beq @won
    lda #sound_clear-sounds
    ldx #CAST_FRAME_BANNER_CLEAR
    ldy #120
    jsr announce
    lda lives                   ; a lost life comes back
    cmp #LIVES_AT_START
    bcs @descend
    inc lives
@descend:
    jmp @next_depth
@won:
    lda #sound_title-sounds
    ldx #CAST_FRAME_BANNER_WIN
    ldy #255
    jmp announce

; Returns with the carry set when the turtle is caught, or clear when it has the last pearl.
play:
    jsr show_actors
    lda pad_pressed
    and #PAD_START
    beq @move
    jsr pause
@move:
    jsr turtle_tick
    jsr maze_is_clear
    clc
    beq @done
    jsr chasers_tick
    bcc play
@done:
    rts

pause:
    lda #CAST_FRAME_BANNER_PAUSE
    sta banner
@tick:
    jsr show_banner
    lda pad_pressed
    and #PAD_START
    beq @tick
    rts

; Shows what has caught the turtle.
freeze:
    lda #90
    sta countdown
@tick:
    jsr show_actors
    dec countdown
    bne @tick
    rts

; Plays sound A and shows banner X for Y ticks.
announce:
    stx banner
    sty countdown
    jsr sound_play
@tick:
    jsr show_banner
    dec countdown
    bne @tick
    rts

; These two each take a tick.
show_actors:
    jsr sprites_begin
    jsr turtle_draw
    jsr chasers_draw
    jsr place_sprite_zero
    jmp next_tick

; A banner can take all eight sprites of a line, so it keeps clear of the turtle.
show_banner:
    jsr sprites_begin
    jsr turtle_draw
    ldy #96
    lda sprite_y
    cmp #120
    bcs @draw
    ldy #176
@draw:
    lda banner
    ldx #128
    jsr draw_frame_at
    jsr place_sprite_zero
    jmp next_tick
