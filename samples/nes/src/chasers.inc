; Two crabs and two pufferfish. In each cell a chaser picks a target, and takes the way that leads nearest
; to it without turning back. They differ in the target. X is the chaser's number.

.if MAZE_CHASER_COUNT <> CHASERS
    .error "The maze must have four chasers."
.endif

; art/chasers.png has a row for each colour, with two frames of a crab and two of a pufferfish.
PUFFERFISH = 2
PINK = 4
SCARED = 8

; Times are in pairs of ticks, and speeds in 256ths of a pixel a tick.
SCARED_TIME = 200
BLINK_TIME = 50
POPPED_TIME = 150
SCARED_SPEED = 120
REACH = 9                       ; pixels

depth_speeds:
    .byte 160, 184, 208
chaser_looks:
    .byte 0, PUFFERFISH, PUFFERFISH+PINK, PINK
chaser_first_sleeps:
    .byte 15, 60, 105, 150
chaser_aims:
    .word aim_at_turtle, aim_from_home, aim_anywhere, aim_ahead

chasers_start:
    ldx #CHASERS-1
@chaser:
    lda chaser_first_sleeps,x
    jsr chaser_go_home
    dex
    bpl @chaser
    rts

; Puts the chaser where it starts, asleep in a bubble for time A.
chaser_go_home:
    sta chaser_asleep,x
    lda #0
    sta chaser_scared,x
    sta chaser_progress,x
    lda maze_chaser_x,x
    ldy maze_chaser_y,x
    jmp actor_place

chasers_scare:
    ldx #CHASERS-1
    lda #SCARED_TIME
@chaser:
    sta chaser_scared,x
    dex
    bpl @chaser
    rts

; Returns with the carry set if one has caught the turtle.
chasers_tick:
    ldx #CHASERS-1
@chaser:
    jsr chaser_count_down
    lda chaser_asleep,x
    bne @next
    jsr chaser_move
    jsr chaser_touch
    bcs @done
@next:
    dex
    bpl @chaser
    clc
@done:
    rts

chaser_count_down:
    lda ticks
    lsr a
    bcs @done
    lda chaser_asleep,x
    beq @awake
    dec chaser_asleep,x
@awake:
    lda chaser_scared,x
    beq @done
    dec chaser_scared,x
@done:
    rts

chaser_move:
    ldy depth
    lda depth_speeds-1,y
    ldy chaser_scared,x
    beq @progress
    lda #SCARED_SPEED
@progress:
    clc
    adc chaser_progress,x
    sta chaser_progress,x
    bcc @done
    jsr actor_is_centered
    bne @step
    jsr chaser_aim
    jsr chaser_turn
@step:
    jmp actor_step
@done:
    rts

; Pops a scared chaser that touches the turtle. Returns with the carry set if any other does.
chaser_touch:
    lda actor_x,x
    sec
    sbc actor_x+TURTLE
    jsr absolute
    cmp #REACH
    bcs @safe
    lda actor_y,x
    sec
    sbc actor_y+TURTLE
    jsr absolute
    cmp #REACH
    bcs @safe
    lda chaser_scared,x
    bne @pop
    sec
    rts
@pop:
    lda #POPPED_TIME
    jsr chaser_go_home
    lda #2
    ldy #HUNDREDS
    jsr score_add
    lda #sound_pop-sounds
    jsr sound_play
@safe:
    clc
    rts

; A without its sign. Call it with the flags set from A.
absolute:
    bpl @done
    eor #$FF
    clc
    adc #1
@done:
    rts

; Sets target_x and target_y, in cells.
chaser_aim:
    lda chaser_scared,x
    bne aim_anywhere
    txa
    asl a
    tay
    lda chaser_aims,y
    sta pointer
    lda chaser_aims+1,y
    sta pointer+1
    jmp (pointer)

; The red crab goes straight for the turtle.
aim_at_turtle:
    lda actor_x+TURTLE
    lsr a
    lsr a
    lsr a
    sta target_x
    lda actor_y+TURTLE
    lsr a
    lsr a
    lsr a
    sta target_y
    rts

; The pink crab heads it off.
aim_ahead:
    jsr aim_at_turtle
    ldy actor_heading+TURTLE
    lda step_x,y
    asl a
    asl a
    asl a
    clc
    adc target_x
    sta target_x
    lda step_y,y
    asl a
    asl a
    asl a
    clc
    adc target_y
    sta target_y
    rts

; The red pufferfish guards its half of the maze, upper or lower, and otherwise goes home.
aim_from_home:
    jsr aim_at_turtle
    eor maze_chaser_y,x
    and #16
    beq @done
    lda maze_chaser_x,x
    sta target_x
    lda maze_chaser_y,x
    sta target_y
@done:
    rts

; The pink pufferfish drifts, as do all that are scared.
aim_anywhere:
    jsr random_cell
    sta target_x
    jsr random_cell
    sta target_y
    rts

; From 0 to 31.
random_cell:
    lda random_state
    asl a
    asl a
    sec
    adc random_state
    sta random_state
    lsr a
    lsr a
    lsr a
    rts

; Takes the open way that is nearest to the target. Only a dead end turns a chaser back.
chaser_turn:
    lda actor_heading,x
    eor #2
    sta best_heading
    lda #$FF
    sta best_distance
    lda #LEFT
@way:
    sta temp+1
    tay
    eor actor_heading,x
    cmp #2
    beq @next
    jsr actor_can_go
    bne @next
    jsr distance_to_target
    cmp best_distance
    bcs @next
    sta best_distance
    lda temp+1
    sta best_heading
@next:
    ldy temp+1
    dey
    tya
    bpl @way
    lda best_heading
    sta actor_heading,x
    rts

; From cell_x, cell_y: the longer side twice plus the shorter, which ranks cells much as a ruler would.
distance_to_target:
    lda cell_x
    sec
    sbc target_x
    jsr absolute
    sta temp
    lda cell_y
    sec
    sbc target_y
    jsr absolute
    cmp temp
    bcs @double
    asl temp
    adc temp
    rts
@double:
    asl a
    adc temp
    rts

chasers_draw:
    ldx #CHASERS-1
@chaser:
    jsr chaser_frame
    sta temp
    lda ticks                   ; each drawing has two frames
    and #8
    cmp #1
    lda temp
    adc #0
    ldy actor_heading,x
    cpy #LEFT
    ldy #0
    bcc @draw
    ldy #SPRITE_HFLIP
@draw:
    jsr actor_draw
    dex
    bpl @chaser
    rts

; The first of the two frames that show the chaser now. It blinks before it stops being scared.
chaser_frame:
    lda #CAST_FRAME_BUBBLE_BIG
    ldy chaser_asleep,x
    bne @done
    ldy chaser_looks,x
    lda chaser_scared,x
    cmp #BLINK_TIME
    bcs @scared
    and #4
    beq @look
@scared:
    tya
    and #PUFFERFISH
    ora #SCARED
    tay
@look:
    tya
    clc
    adc #CAST_CHASER_FIRST_FRAME
@done:
    rts
