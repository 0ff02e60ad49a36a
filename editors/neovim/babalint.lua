-- babalint for Neovim 0.11 or later. Copy this file to ~/.config/nvim/plugin/.

vim.filetype.add({ extension = { baba = "baba", babalint = "baba" } })

vim.api.nvim_create_autocmd("FileType", {
  pattern = "baba",
  callback = function()
    vim.bo.commentstring = "// %s"
  end,
})

vim.lsp.config("babalint", {
  cmd = { "babalint", "server" },
  filetypes = { "baba", "json" },
  -- Other JSON starts no server, and so has no project watched for it.
  root_dir = function(buffer, start_in)
    local text = table.concat(vim.api.nvim_buf_get_lines(buffer, 0, 200, false)):lower()
    if vim.bo[buffer].filetype == "baba" or text:find('"ascii"%s*:') or text:find("babalint%-level") then
      local folder = vim.fs.dirname(vim.api.nvim_buf_get_name(buffer))
      start_in(vim.fs.root(buffer, { "babalint.toml", ".git" }) or folder)
    end
  end,
  -- Off by default on Linux. With it, findings follow unopened levels and babalint.toml.
  capabilities = { workspace = { didChangeWatchedFiles = { dynamicRegistration = true } } },
})
vim.lsp.enable("babalint")

-- Cancelled words are struck out by default; these tell active words from loose ones.
vim.api.nvim_set_hl(0, "@lsp.mod.active.baba", { bold = true, default = true })
vim.api.nvim_set_hl(0, "@lsp.mod.loose.baba", { italic = true, default = true })
