; What the turtle and the chasers share: moving through the maze, and being drawn in it.
; X is the actor's number, and every routine keeps it.

CHASERS = 4
TURTLE = CHASERS

; Headings. XOR 2 reverses one.
UP = 0
RIGHT = 1
DOWN = 2
LEFT = 3

step_x:
    .byte 0, 1, 0, $FF
step_y:
    .byte $FF, 0, 1, 0

; Puts the actor in column A of row Y.
actor_place:
    asl a
    asl a
    asl a
    sta actor_x,x
    tya
    asl a
    asl a
    asl a
    sta actor_y,x
    lda #RIGHT
    sta actor_heading,x
    rts

; Returns with Z set if the actor is in the middle of a cell.
actor_is_centered:
    lda actor_x,x
    ora actor_y,x
    and #7
    rts

; Sets cell_x and cell_y to the actor's cell. Keeps Y.
actor_cell:
    lda actor_x,x
    lsr a
    lsr a
    lsr a
    sta cell_x
    lda actor_y,x
    lsr a
    lsr a
    lsr a
    sta cell_y
    rts

; Sets cell_x and cell_y to the next cell in heading Y, and returns with Z set if that is no wall.
actor_can_go:
    jsr actor_cell
    clc
    adc step_y,y
    sta cell_y
    lda cell_x
    clc
    adc step_x,y
    and #MAZE_WIDTH-1
    sta cell_x
    jsr maze_find
    and maze_mask,y
    rts

; Moves on by a pixel.
actor_step:
    ldy actor_heading,x
    lda actor_x,x
    clc
    adc step_x,y
    sta actor_x,x
    lda actor_y,x
    clc
    adc step_y,y
    sta actor_y,x
    rts

; Draws the actor as frame A, with the flips in Y.
actor_draw:
    pha
    sty sprite_flags
    lda actor_x,x
    clc
    adc #4
    sta sprite_x
    lda actor_y,x
    sec
    sbc camera
    ldy #0
    bcs @below
    dey
@below:
    clc
    adc #STATUS_LINES+4
    sta sprite_y
    bcc @same_page
    iny
@same_page:
    sty sprite_y+1
    cmp #STATUS_LINES+8
    bcs @draw
    lda sprite_flags            ; slide under the status bar
    ora #SPRITE_BEHIND
    sta sprite_flags
@draw:
    pla
    jmp draw_frame
