-- title:  Acorn Keep
-- desc:   Find the key, and reach the door of the keep
-- script: lua

-- Tile flags, in the order of --classes in the Makefile.
local SOLID, LEDGE, THORN, GEM, KEY, DOOR, START, LAMP = 0, 1, 2, 3, 4, 5, 6, 7

local LEFT, RIGHT, JUMP = 2, 3, 4
local WIDTH, HEIGHT = 240, 136
local LEVEL_COLUMNS, LEVEL_ROWS = 120, 17 -- the backdrop lies below the level in the map
local OPEN_DOOR = 2                       -- how far an open door's tile is from the shut one's
local BLACK, GOLD, WHITE = 0, 12, 15

-- In pixels and frames.
local RUN_SPEED, GRIP = 1.25, 0.25
local GRAVITY, JUMP_SPEED, HOP_SPEED, FALL_SPEED = 0.1875, 3.5, 1.5, 3.5
local JUMP_BUFFER = 6 -- a press this long before landing still jumps
local COYOTE_TIME = 6 -- and so does one this long after leaving the ground
local HURT_TIME, NOTE_TIME = 36, 10

local BODY = hero_sprites.frames[1].boxes.body

-- Sound ---------------------------------------------------------------------------------------------------

local note = {pitch = 0, slide = 0, left = 0}

local function beep(pitch, slide)
  note = {pitch = pitch, slide = slide, left = NOTE_TIME}
end

-- A square wave that slides and fades, straight into the first channel's registers.
local function play_note()
  local CHANNEL = 0xFF9C
  if note.left == 0 then return end
  poke(CHANNEL, note.pitch & 255)
  poke(CHANNEL + 1, note.pitch >> 8 | note.left << 4)
  for i = 0, 15 do poke(CHANNEL + 2 + i, i < 8 and 255 or 0) end
  note.pitch, note.left = note.pitch + note.slide, note.left - 1
end

-- Animation -----------------------------------------------------------------------------------------------

local function animate(actor, name)
  if actor.animation ~= name then
    actor.animation, actor.step, actor.tick = name, 1, 0
    return
  end
  local list = hero_sprites.animations[name]
  actor.tick = actor.tick + 1
  if actor.tick >= list.ticks[actor.step] and (list.loop or actor.step < #list.frames) then
    actor.step, actor.tick = actor.step % #list.frames + 1, 0
  end
end

local function draw_actor(actor, camera)
  local frame = hero_sprites.frames[hero_sprites.animations[actor.animation].frames[actor.step]]
  spr(frame.id, math.floor(actor.x) + frame.x - camera, math.floor(actor.y) + frame.y, BLACK, 1,
      actor.faces_left and 1 or 0, 0, frame.w, frame.h)
end

-- The level -----------------------------------------------------------------------------------------------

-- Every cell with this flag, as it is when the cart starts.
local function find_cells(flag)
  local cells = {}
  for row = 0, LEVEL_ROWS - 1 do
    for column = 0, LEVEL_COLUMNS - 1 do
      local tile = mget(column, row)
      if fget(tile, flag) then cells[#cells + 1] = {column = column, row = row, tile = tile} end
    end
  end
  return cells
end

local gems, keys, doors, starts = find_cells(GEM), find_cells(KEY), find_cells(DOOR), find_cells(START)

local function set_cells(cells, offset)
  for _, cell in ipairs(cells) do mset(cell.column, cell.row, cell.tile + offset) end
end

local function has_flag(column, row, flag)
  if column < 0 or column >= LEVEL_COLUMNS then return flag == SOLID end
  return row >= 0 and row < LEVEL_ROWS and fget(mget(column, row), flag)
end

local function cell_of(pixel)
  return math.floor(pixel / 8)
end

-- The first cell with this flag that a body with its feet at x, y overlaps.
local function touching(x, y, flag)
  for row = cell_of(y + BODY.y), math.ceil((y + BODY.y + BODY.h) / 8) - 1 do
    for column = cell_of(x + BODY.x), math.ceil((x + BODY.x + BODY.w) / 8) - 1 do
      if has_flag(column, row, flag) then return column, row end
    end
  end
end

-- The player ----------------------------------------------------------------------------------------------

local function respawn()
  player = {x = game.home.column * 8 + 4, y = game.home.row * 8 + 8, dx = 0, dy = 0,
            buffer = 0, coyote = 0, hurt = 0, on_ground = true}
  animate(player, "idle")
end

local function new_game(state)
  set_cells(gems, 0)
  set_cells(keys, 0)
  set_cells(doors, 0)
  game = {state = state, home = starts[1], gems = 0, has_key = false, falls = 0, frames = 0}
  respawn()
end

local function steer()
  local wanted = (btn(RIGHT) and RUN_SPEED or 0) - (btn(LEFT) and RUN_SPEED or 0)
  player.dx = player.dx + math.max(-GRIP, math.min(GRIP, wanted - player.dx))
  if wanted ~= 0 then player.faces_left = wanted < 0 end

  player.buffer = btnp(JUMP) and JUMP_BUFFER or math.max(player.buffer - 1, 0)
  player.coyote = player.on_ground and COYOTE_TIME or math.max(player.coyote - 1, 0)
  if player.buffer > 0 and player.coyote > 0 then
    player.dy, player.buffer, player.coyote = -JUMP_SPEED, 0, 0
    beep(260, 24)
  end
  -- Letting go early makes a lower jump.
  if not btn(JUMP) then player.dy = math.max(player.dy, -HOP_SPEED) end
  player.dy = math.min(player.dy + GRAVITY, FALL_SPEED)
end

local function move_across()
  player.x = player.x + player.dx
  local column = touching(player.x, player.y, SOLID)
  if column then
    player.x = player.dx > 0 and column * 8 - BODY.x - BODY.w or column * 8 + 8 - BODY.x
    player.dx = 0
  end
end

-- A ledge holds only feet that come down on it from above.
local function lands_on_ledge(from, to)
  local row = math.ceil(from / 8)
  return to > row * 8 and select(2, touching(player.x, row * 8 + BODY.h, LEDGE)) == row and row
end

local function move_down()
  local to = player.y + player.dy
  local row = select(2, touching(player.x, to, SOLID)) or lands_on_ledge(player.y, to)
  player.on_ground = row and player.dy > 0
  if row then
    to, player.dy = player.on_ground and row * 8 or row * 8 + 8 - BODY.y, 0
  end
  player.y = to
end

local function take(flag)
  local column, row = touching(player.x, player.y, flag)
  if column then mset(column, row, 0) end
  return column
end

local function meet_things()
  if take(GEM) then
    game.gems = game.gems + 1
    beep(1050, 60)
  end
  if take(KEY) then
    game.has_key = true
    beep(520, 90)
  end
  local column, row = touching(player.x, player.y, LAMP)
  if column then game.home = {column = column, row = row} end

  -- Thorns are lower than their cell, so the feet may dip into it.
  if touching(player.x, player.y - 3, THORN) or player.y + BODY.y > HEIGHT then
    player.hurt, game.falls = HURT_TIME, game.falls + 1
    beep(220, -16)
  elseif game.has_key and player.on_ground and touching(player.x, player.y, DOOR) then
    set_cells(doors, OPEN_DOOR)
    game.state = "won"
    beep(780, 110)
  end
end

local function play()
  game.frames = game.frames + 1
  if player.hurt > 0 then
    animate(player, "hurt")
    player.hurt = player.hurt - 1
    if player.hurt == 0 then respawn() end
    return
  end
  steer()
  move_across()
  move_down()
  meet_things()
  local moving = player.dx ~= 0 and "run" or "idle"
  animate(player, player.on_ground and moving or player.dy < 0 and "jump" or "fall")
end

-- The screen ----------------------------------------------------------------------------------------------

local function write(text, x, y, color, scale)
  print(text, x + 1, y + 1, BLACK, true, scale)
  print(text, x, y, color, true, scale)
end

local function write_centred(text, y, color, scale)
  write(text, (WIDTH - #text * 6 * scale) // 2, y, color, scale)
end

local function draw_world()
  local camera = math.max(0, math.min(LEVEL_COLUMNS * 8 - WIDTH, math.floor(player.x) - WIDTH // 2))
  local drift = camera // 16
  map(0, LEVEL_ROWS, WIDTH // 8, LEVEL_ROWS, -drift, 0)
  map(0, LEVEL_ROWS, WIDTH // 8, LEVEL_ROWS, WIDTH - drift, 0)
  map(camera // 8, 0, WIDTH // 8 + 1, LEVEL_ROWS, -(camera % 8), 0, BLACK)
  draw_actor(player, camera)
end

local function draw_words()
  if game.state == "title" then
    write_centred("ACORN KEEP", 39, GOLD, 2)
    write_centred("Arrows run. Press Z to jump", 55, WHITE, 1)
    return
  end
  spr(gems[1].tile, 3, 2, BLACK)
  write(game.gems .. "/" .. #gems, 13, 3, WHITE, 1)
  if game.has_key then spr(keys[1].tile, 48, 2, BLACK) end
  if game.state == "won" then
    write_centred("HOME AT LAST", 44, GOLD, 2)
    write_centred(("Time %ds  Falls %d"):format(game.frames // 60, game.falls), 61, WHITE, 1)
  elseif touching(player.x, player.y, DOOR) then
    write_centred("Locked. Find the key", 42, WHITE, 1)
  end
end

new_game("title")

function TIC()
  if game.state == "playing" then
    play()
  elseif btnp(JUMP) then
    new_game("playing")
  else
    animate(player, game.state == "won" and "cheer" or "idle")
  end
  play_note()
  draw_world()
  draw_words()
end
