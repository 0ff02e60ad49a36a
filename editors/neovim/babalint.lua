-- babalint for Neovim 0.11 or later. Copy this file to ~/.config/nvim/plugin/.

vim.filetype.add({ extension = { baba = "baba" } })

vim.api.nvim_create_autocmd("FileType", {
  pattern = "baba",
  callback = function()
    vim.bo.commentstring = "// %s"
  end,
})

vim.lsp.config("babalint", {
  cmd = { "babalint", "server" },
  -- The server is silent in JSON that is not a Keke level set.
  filetypes = { "baba", "json" },
  root_markers = { "babalint.toml", ".git" },
  -- Off by default on Linux. With it, findings follow unopened levels and babalint.toml.
  capabilities = { workspace = { didChangeWatchedFiles = { dynamicRegistration = true } } },
})
vim.lsp.enable("babalint")

-- Cancelled words are struck out by default; these tell active words from loose ones.
vim.api.nvim_set_hl(0, "@lsp.mod.active.baba", { bold = true, default = true })
vim.api.nvim_set_hl(0, "@lsp.mod.loose.baba", { italic = true, default = true })
