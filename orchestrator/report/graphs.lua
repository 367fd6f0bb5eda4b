-- A pandoc filter: a code block of the class "graph" holds Graphviz, and becomes a drawing.
-- One that Graphviz refuses stays code.

local function draw(block)
  return pandoc.pipe('dot', { '-Tsvg', '-K' .. (block.attributes.prog or 'dot') }, block.text)
end

function CodeBlock(block)
  if not block.classes:includes('graph') then return end
  local drawn, file = pcall(draw, block)
  local start = drawn and file:find('<svg', 1, true)
  if not start then return end
  local label = (block.attributes.caption or ''):gsub('[&"<>]', function(sign)
    return ('&#%d;'):format(sign:byte())
  end)
  return pandoc.RawBlock('html', ('<figure class="moj-graph%s"%s>%s</figure>'):format(
    block.classes:includes('center') and ' center' or '',
    label ~= '' and (' role="img" aria-label="%s"'):format(label) or '',
    file:sub(start)))
end
