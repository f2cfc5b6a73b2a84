// A page for each board, with its name and its QR code. Everything comes in as data, so no text is ever read as markup.

#let boards = json(bytes(sys.inputs.boards))
#let (width, height) = boards.size.map(length => length * 1mm)
#let grey = rgb("#5d6973")
#let accent = rgb("#1f6f96")

#set document(title: boards.title, date: none)
#set text(font: boards.font, lang: boards.lang, size: 10pt, fill: rgb("#27323c"))
#set par(leading: 0.5em, spacing: 0.6em)
#set page(paper: boards.paper, margin: 0mm)
#show heading: it => it.body

// In the largest type in which a user's name for a board takes one line. In the smallest it may take two.
#let name(body) = layout(room => {
  let written(size) = text(size: size, weight: 900, fill: accent, body)
  let size = (26pt, 22pt, 18pt, 15pt).find(size => measure(written(size)).width <= room.width)
  block(height: 12.5mm, width: 100%, clip: true, align(horizon, heading(written(if size == none { 12pt } else { size }))))
})

#let words(board) = {
  text(weight: 800, fill: grey, boards.title + " · " + board.facts)
  block(above: 1.5mm, below: 2mm, name(board.name))
  par(text(weight: 700, board.invitation))
  for note in board.notes { par(text(size: 8pt, weight: 500, fill: grey, note)) }
}

#for board in boards.pages {
  let head = board.head * 1mm
  page(place(center + horizon, block(width: width, height: height, grid(
    columns: (1fr, auto),
    rows: (head, 1fr),
    row-gutter: boards.gap * 1mm,
    column-gutter: 3mm,
    align(left + horizon, pad(left: 3mm, words(board))),
    if board.code != none { image(bytes(board.code), format: "svg", width: head) },
    grid.cell(colspan: 2, align(center + horizon, image(bytes(board.picture.svg), format: "svg", width: board.width * 1mm))),
  ))))
}
