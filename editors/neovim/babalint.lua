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
})
vim.lsp.enable("babalint")
