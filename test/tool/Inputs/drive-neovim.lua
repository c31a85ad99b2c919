-- Edits the project of neovim.test, and checks what the server shows. Nothing is saved.

local function read(path) return table.concat(vim.fn.readfile(path), '\n') end

local function same(actual, expected)
  assert(vim.deep_equal(actual, expected), vim.inspect { actual = actual, expected = expected })
end

local function set_line(number, text)
  vim.api.nvim_buf_set_lines(0, number - 1, number, true, { text })
end

-- Waits until the buffer's diagnostics, as lines of "LINE CODE MESSAGE", match a pattern.
local function expect(pattern, buffer)
  local shown
  assert(vim.wait(60000, function()
    shown = table.concat(vim.tbl_map(function(each)
      return ('%d %s %s'):format(each.lnum + 1, each.code or '-', each.message)
    end, vim.diagnostic.get(buffer or 0)), '\n')
    return shown:find(pattern)
  end, 10), ('expected %q, but have %q'):format(pattern, shown))
  return vim.diagnostic.get(buffer or 0)
end

local function request(method, line)
  local position = { line = line - 1, character = 0 }
  local answers = assert(vim.lsp.buf_request_sync(0, method, {
    textDocument = vim.lsp.util.make_text_document_params(),
    position = position,
    range = { start = position, ['end'] = position },
    context = { diagnostics = {} },
  }, 60000))
  local _, answer = next(answers)
  assert(not answer.error, vim.inspect(answer))
  return answer.result
end

local function apply(line, title)
  local action
  assert(vim.wait(60000, function()
    action = vim.tbl_filter(function(each) return each.title:find(title) end,
      request('textDocument/codeAction', line))[1]
    return action
  end, 50), title)
  vim.lsp.util.apply_workspace_edit(action.edit, 'utf-16')
end

local function test()
  vim.o.hidden = true
  vim.cmd 'edit rows.hip'
  -- The diagnostic is the command's finding. Both count columns in bytes, the protocol does not.
  local shown = expect('^4 hip')[1]
  local finding = vim.fn.json_decode(read '../rows.json').findings[1]
  same({ shown.col + 1, shown.code, shown.message }, { finding.column, finding.check, finding.message })
  local function messages(list) return vim.tbl_map(function(each) return each.message end, list) end
  same(messages(shown.user_data.lsp.relatedInformation), messages(finding.notes))
  assert(read(vim.uri_to_fname(shown.user_data.lsp.codeDescription.href)):find(finding.check, 1, true))

  same(vim.trim(request('textDocument/hover', 4).contents.value), read '../why.txt')
  same(request('textDocument/hover', 1), nil)

  apply(4, 'NOLINT')
  expect '^$'
  same(vim.fn.getline(4), '  // NOLINTNEXTLINE(hip-grid-unchecked-dimension)')
  vim.cmd '4delete'

  set_line(3, '  /* 😀 */ const dim3 grid(1, std::min(n, 65536));')
  expect '^4 hip%-grid%-exceeds%-limit'
  apply(4, '^Replace')
  expect '^$'
  same(vim.fn.getline(3), '  /* 😀 */ const dim3 grid(1, std::min(n, 65535));')

  -- A compile error or a crash costs one round.
  set_line(3, '  const dim3 grid(1, absent);')
  expect 'undeclared identifier'
  set_line(3, '#pragma clang __debug crash')
  expect 'the worker crashed'
  set_line(3, '  const dim3 grid(1, 70000);')
  expect '^4 hip%-grid%-exceeds%-limit[^\n]*$'

  -- An unsaved edit in one file shows in another, and goes when it is discarded.
  vim.cmd 'edit caller.hip'
  local caller = vim.api.nvim_get_current_buf()
  vim.cmd 'edit blocks.cpp'
  set_line(2, 'unsigned blocksFor(unsigned n) { return 70000; }')
  expect('^2 hip%-grid%-exceeds%-limit', caller)
  vim.cmd 'bwipeout!'
  expect('^$', caller)

  -- A file that has never been saved.
  vim.cmd 'edit new.hip'
  vim.api.nvim_buf_set_lines(0, 0, -1, true,
    { '#include "kernel.h"', 'void fresh() { fill<<<dim3(1, 70000), 64>>>(1); }' })
  expect '^2 hip%-grid%-exceeds%-limit'
  same(#vim.lsp.get_active_clients(), 1)
end

local passed, cause = xpcall(test, debug.traceback)
if not passed then io.stderr:write(cause, '\n') end
vim.cmd(passed and 'qall!' or 'cquit')
