local function deep(n) return n == 0 and 0 or deep(n - 1) + 1 end
local act, blocks, piece = io.read(), {}, ("x"):rep(1024)
local function fill(count, kept) for i = 1, count do blocks[i % kept] = piece:rep(1024) end end
if act == "echo" then io.write(io.read("a")) end
if act == "arguments" then for _, word in ipairs(arg) do print("[" .. word .. "]") end end
if act == "fail" then error() end
if act == "hog" then fill(4096, 4096) end
if act == "hold" then fill(150, 150) end
if act == "garbage" then fill(1000, 40) end
if act == "deep" then print(deep(100000)) end
print("done")
