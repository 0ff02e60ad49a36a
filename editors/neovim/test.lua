-- With babalint on PATH: nvim --clean -n --headless -l editors/neovim/test.lua

vim.cmd("filetype on")
dofile(vim.fs.joinpath(vim.fs.dirname(arg[0]), "babalint.lua"))

local level = vim.fn.tempname() .. ".baba"
vim.fn.writefile({ "legend: 🐑 = baba", "🐑 BABA IS YOU", "WIN . . .", "ROCK IS IS PUSH" }, level)
vim.cmd.edit(level)

local function wait(what, condition)
  assert(vim.wait(20000, condition, 20), "timed out waiting for " .. what)
end

wait("a diagnostic", function()
  return #vim.diagnostic.get(0) > 0
end)
local found = vim.diagnostic.get(0)[1]
assert(found.code == "broken-sentence" and found.lnum == 3, vim.inspect(found))

vim.api.nvim_win_set_cursor(0, { 2, 0 })
vim.lsp.buf.hover()
wait("the hover window", function()
  return vim.b.lsp_floating_preview ~= nil
end)
local hover = vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(vim.b.lsp_floating_preview), 0, -1, false)
assert(table.concat(hover, "\n"):find("from BABA IS YOU", 1, true), vim.inspect(hover))

print("neovim: 2 passed, 0 failed\n")
