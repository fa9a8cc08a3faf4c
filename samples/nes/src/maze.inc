; The maze: its picture, its walls and its pearls. All three come from art/maze.txt.

.if MAZE_WIDTH <> 32
    .error "The maze must be 32 cells wide, so that an X of one byte wraps in the tunnel."
.endif
.if MAZE_HEIGHT <> 31
    .error "The maze must be 31 cells high."
.endif

TILE_WATER = 19                 ; in art/tiles.png
MAZE_SCREEN = TOP_SCREEN+STATUS_MAP_SIZE
TOP_CELLS = ATTRIBUTES-STATUS_MAP_SIZE ; the rest are on the bottom screen

maze_uploads:
    .word BACKGROUND_TILES, tiles_tiles, TILES_TILES_SIZE, RAW
    .word BACKGROUND_TILES+16*STATUS_TILE_BASE, status_tiles, STATUS_TILES_SIZE, RAW
    .word TOP_SCREEN, status_map, STATUS_MAP_SIZE, RAW
    .word TOP_SCREEN+ATTRIBUTES, status_attributes, STATUS_ATTRIBUTES_SIZE, RAW
    .word MAZE_SCREEN, maze_map, TOP_CELLS, RAW
    .word BOTTOM_SCREEN, maze_map+TOP_CELLS, MAZE_MAP_SIZE-TOP_CELLS, RAW
    .word 0, 0, 0

; Shows the maze with all its pearls.
maze_load:
    jsr screen_off
    lda #<maze_uploads
    ldy #>maze_uploads
    jsr upload
    lda #>(TOP_SCREEN+ATTRIBUTES)
    ldx #<(ATTRIBUTES+STATUS_ATTRIBUTES_SIZE)
    jsr maze_color
    lda #>(BOTTOM_SCREEN+ATTRIBUTES)
    ldx #<ATTRIBUTES
    jsr maze_color
    ldx #MAZE_PEARL_SIZE-1
@pearl:
    lda maze_pearl,x
    sta pearls,x
    dex
    bpl @pearl
    inc in_maze
    lda #<tiles_palette
    ldy #>tiles_palette
    jmp screen_on

; Fills an attribute table from A (high) and X (low) to its end. Each depth has its own sub-palette.
maze_color:
    sta PPUADDR
    stx PPUADDR
    lda #0
    ldy #4
@quarter:
    asl a
    asl a
    ora depth
    dey
    bne @quarter
@fill:
    sta PPUDATA
    inx
    bne @fill
    rts

; Finds cell_x, cell_y in a plane such as maze_mask: Y is the byte and A the bit. Keeps X.
maze_find:
    lda cell_x
    and #7
    tay
    lda maze_bits,y
    pha
    lda cell_y
    asl a
    asl a
    sta temp
    lda cell_x
    lsr a
    lsr a
    lsr a
    ora temp
    tay
    pla
    rts

; Takes the pearl at cell_x, cell_y, if there is one.
maze_take_pearl:
    jsr maze_find
    and pearls,y
    beq @done
    tax
    eor pearls,y
    sta pearls,y
    txa
    and maze_star,y
    pha
    jsr maze_erase
    pla
    bne @star
    lda #1
    ldy #TENS
    jsr score_add
    lda sound_next              ; any other sound matters more
    bne @done
    lda #sound_pearl-sounds
    jmp sound_play
@star:
    lda #5
    ldy #TENS
    jsr score_add
    jsr chasers_scare
    lda #sound_star-sounds
    jmp sound_play
@done:
    rts

; Returns with Z set if no pearl is left.
maze_is_clear:
    ldx #MAZE_PEARL_SIZE
@byte:
    lda pearls-1,x
    bne @done
    dex
    bne @byte
@done:
    rts

; Has maze_show put water at cell_x, cell_y.
maze_erase:
    lda cell_y
    clc
    adc #STATUS_LINES/8
    cmp #30
    bcc @row
    sbc #30
    ora #$40                    ; the bottom screen starts 64 rows after the top one
@row:
    ldx #TOP_SCREEN/$2000       ; the shifts below take this to the high byte of TOP_SCREEN
    stx temp
    ldx #5
@times_32:
    asl a
    rol temp
    dex
    bne @times_32
    ora cell_x
    sta erase_address
    lda temp
    sta erase_address+1
    rts

; For the NMI handler.
maze_show:
    lda erase_address+1
    beq @done
    sta PPUADDR
    lda erase_address
    sta PPUADDR
    lda #TILE_WATER
    sta PPUDATA
    lda #0
    sta erase_address+1
@done:
    rts
