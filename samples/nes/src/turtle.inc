; The player, and the camera that follows.

VIEW_LINES = 240-STATUS_LINES
CAMERA_MAX = 8*MAZE_HEIGHT-VIEW_LINES

; By heading. Two drawings and their flips face four ways.
turtle_buttons:
    .byte PAD_UP, PAD_RIGHT, PAD_DOWN, PAD_LEFT
turtle_drawings:
    .byte CAST_FRAME_TURTLE_UP-CAST_FRAME_TURTLE_RIGHT, 0, CAST_FRAME_TURTLE_UP-CAST_FRAME_TURTLE_RIGHT, 0
turtle_flips:
    .byte 0, 0, SPRITE_VFLIP, SPRITE_HFLIP

turtle_start:
    ldx #TURTLE
    lda #MAZE_TURTLE_X
    ldy #MAZE_TURTLE_Y
    jsr actor_place
    sta turtle_wish
    lda #CAST_FRAME_TURTLE_RIGHT
    sta turtle_frame
    lda #<cast_anim_turtle_swim
    ldy #>cast_anim_turtle_swim
    ldx #0
    jsr animation_start
    jmp camera_follow

; The turtle swims a pixel a tick until it meets a wall.
turtle_tick:
    jsr turtle_listen
    ldx #TURTLE
    jsr actor_is_centered
    beq @centered
    lda turtle_wish             ; between cells it can only turn back
    eor actor_heading,x
    cmp #2
    beq @turn
    bne @swim
@centered:
    ldy turtle_wish
    jsr actor_can_go
    beq @turn
    ldy actor_heading,x
    jsr actor_can_go
    beq @swim
    rts
@turn:
    lda turtle_wish
    sta actor_heading,x
@swim:
    jsr actor_step
    jsr actor_is_centered
    bne @animate
    jsr actor_cell
    jsr maze_take_pearl
@animate:
    ldx #0
    jsr animation_tick
    sta turtle_frame

camera_follow:
    lda actor_y+TURTLE
    sec
    sbc #VIEW_LINES/2-4
    bcs @not_above
    lda #0
@not_above:
    cmp #CAMERA_MAX
    bcc @not_below
    lda #CAMERA_MAX
@not_below:
    sta camera
    rts

; A button that is pressed, or held across the turtle's way, becomes the wish. That lasts until the next
; one, so a turn can be asked for early.
turtle_listen:
    lda pad_pressed
    and #PAD_UP+PAD_RIGHT+PAD_DOWN+PAD_LEFT
    bne @buttons
    ldy actor_heading+TURTLE
    lda turtle_buttons,y
    eor #$FF
    and pad_held
@buttons:
    sta temp
    ldy #LEFT
@heading:
    lda turtle_buttons,y
    and temp
    beq @next
    sty turtle_wish
@next:
    dey
    bpl @heading
    rts

turtle_draw:
    ldx actor_heading+TURTLE
    ldy turtle_flips,x
    lda turtle_frame
    cmp #CAST_FRAME_TURTLE_HIDING
    beq @draw
    clc
    adc turtle_drawings,x
@draw:
    ldx #TURTLE
    jmp actor_draw
