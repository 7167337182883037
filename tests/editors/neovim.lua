-- Drives Neovim's own client through notes.md, and prints what it saw as JSON.
local seen = {}

local function underlined()
  local words = vim.tbl_map(function(d)
    return vim.api.nvim_buf_get_text(0, d.lnum, d.col, d.end_lnum, d.end_col, {})[1]
  end, vim.diagnostic.get(0))
  table.sort(words)
  return words
end

local function wait_for(count)
  assert(vim.wait(300000, function() return #underlined() == count end), vim.inspect(underlined()))
  return underlined()
end

local function act_on(word, filter)
  assert(vim.fn.search(word, "w") > 0)
  vim.lsp.buf.code_action({ apply = true, filter = filter })
end

vim.cmd.edit("notes.md")
seen.at_first = wait_for(2)

act_on("andriod", function(action) return action.isPreferred end)
seen.after_fix = wait_for(1)

act_on("mantainer", function(action) return action.title:find("project") ~= nil end)
wait_for(0)

-- Neovim watches no files for the server.
seen.config = table.concat(vim.fn.readfile("se-lint.toml"), "\n")
vim.fn.writefile({ "words = []" }, "se-lint.toml")
seen.after_config_change = wait_for(1)
vim.cmd("silent write")

vim.cmd.edit("never-saved.md")
vim.api.nvim_buf_set_lines(0, 0, -1, true, { "A draft about ubunutu today." })
seen.in_draft = wait_for(1)

io.stdout:write(vim.json.encode(seen))
