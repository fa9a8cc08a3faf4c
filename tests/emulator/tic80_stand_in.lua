-- As much of TIC-80 as samples/tic80 uses: lua5.3 tic80_stand_in.lua CODE MEMORY
-- MEMORY is the cart's sheet, map and flags, one after the other. Each line of input is a Lua expression,
-- whose values are printed on one line.
local SHEET, MAP, FLAGS = 0, 16384, 16384 + 240 * 136
local WIDTH, HEIGHT = 240, 136

local memory = {}
local image = assert(io.open(arg[2], "rb")):read("a")
for i = 1, #image do memory[i - 1] = image:byte(i) end

local held, was_held, screen, texts = 0, 0, nil, {}

local function draw_tile(id, left, top, clear, mirrored)
  for y = 0, 7 do
    for x = 0, 7 do
      local column = mirrored and 7 - x or x
      local slot = memory[SHEET + id * 32 + y * 4 + column // 2] >> column % 2 * 4 & 15
      if slot ~= clear and left + x >= 0 and left + x < WIDTH and top + y >= 0 and top + y < HEIGHT then
        screen[(top + y) * WIDTH + left + x + 1] = slot
      end
    end
  end
end

local api = setmetatable({}, {__index = _G})

function api.btn(id) return held >> id & 1 == 1 end
function api.btnp(id) return (held & ~was_held) >> id & 1 == 1 end
function api.mget(x, y) return x >= 0 and x < 240 and y >= 0 and y < 136 and memory[MAP + y * 240 + x] or 0 end
function api.mset(x, y, tile) memory[MAP + y * 240 + x] = tile end
function api.fget(tile, flag) return memory[FLAGS + tile] >> flag & 1 == 1 end
function api.poke(address, value) assert(address >= 0xFF9C and address < 0xFFAE and value & 255 == value) end

-- There is no font here, so text is only listed.
function api.print(text, x, y, _, _, scale)
  texts[#texts + 1] = ("%d,%d,%d,%s"):format(x, y, scale, text)
end

function api.spr(id, x, y, clear, scale, flip, rotate, width, height)
  assert((scale or 1) == 1 and (flip or 0) <= 1 and (rotate or 0) == 0)
  if not screen then return end
  for row = 0, (height or 1) - 1 do
    for column = 0, (width or 1) - 1 do
      local from = flip == 1 and width - 1 - column or column
      draw_tile(id + row * 16 + from, x + column * 8, y + row * 8, clear, flip == 1)
    end
  end
end

function api.map(left, top, columns, rows, x, y, clear)
  if not screen then return end
  for row = 0, rows - 1 do
    for column = 0, columns - 1 do
      draw_tile(api.mget((left + column) % 240, (top + row) % 136), x + column * 8, y + row * 8, clear)
    end
  end
end

-- Runs a frame with these buttons. If it is to be seen, returns a hex digit for each pixel, and the texts.
function api.run_frame(buttons, seen)
  was_held, held, screen, texts = held, buttons, seen and {}, {}
  api.TIC()
  if not seen then return end
  for i = 1, WIDTH * HEIGHT do screen[i] = ("%x"):format(screen[i]) end
  return table.concat(screen), table.unpack(texts)
end

assert(loadfile(arg[1], "t", api))()
for line in io.lines() do
  print(assert(load("return " .. line, "input", "t", api))())
  io.flush()
end
