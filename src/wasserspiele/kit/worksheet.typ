// The pages of a worksheet. Everything comes in as data, so no text is ever read as markup.

#let sheet = json(bytes(sys.inputs.worksheet))
#let ink = rgb("#27323c")
#let grey = rgb("#5d6973")
#let accent = rgb("#0a6678")

#set document(title: sheet.title, date: none)
#set text(font: sheet.font, lang: sheet.lang, size: 10pt, fill: ink)
#set par(leading: 0.5em, spacing: 0.7em)
#show heading: set text(size: 20pt, fill: accent, weight: 900)
// Tall boards stand three in a row on a page that lies on its side. Wide ones fit on one upright page.
#let tall = sheet.puzzles.first().picture.shape < 1
#let (across, down) = if tall { (3, 1) } else { (2, 3) }
#set page(
  paper: sheet.paper,
  flipped: tall,
  margin: (x: 13mm, top: 13mm, bottom: 17mm),
  footer-descent: 4mm,
  footer: text(size: 8pt, fill: grey)[#sheet.title · #sheet.sheet #h(1fr) #context counter(page).display()],
)

#let picture(art, ..size) = image(bytes(art.svg), format: "svg", ..size)
#let dice(faces, size) = stack(
  dir: ltr,
  spacing: 0.1 * size,
  ..faces.map(face => picture(sheet.dice.at(face), width: size)),
)
#let badge(number) = box(width: 7mm, height: 7mm, radius: 50%, fill: accent, align(
  center + horizon,
  text(fill: white, weight: 900, size: 12pt, str(number)),
))
#let numbered(number, body) = grid(columns: (9mm, 1fr), align: (top, horizon), badge(number), body)

#let task(number, puzzle) = grid(
  rows: (auto, 1fr, auto),
  columns: 100%,
  row-gutter: 2mm,
  numbered(number, {
    text(weight: 800, puzzle.goal)
    block(above: 0.55em, text(size: 8.5pt, fill: grey, (puzzle.level + ".", puzzle.facts).join(" ")))
  }),
  picture(puzzle.picture, width: 100%, height: 100%, fit: "contain"),
  align(center, dice(puzzle.dice, 6.2mm)),
)

#let solution(number, puzzle) = block(breakable: false, below: 5mm, numbered(number, {
  set text(size: 9.5pt)
  let has-dice = puzzle.dice != ()
  let rows = puzzle.solution.map(row => {
    let told = if row.name == "" { row.text } else { row.name + ": " + row.text }
    let style = if row.own { (weight: 700) } else { (fill: grey, weight: 500) }
    (place(dy: -0.8mm, dice(row.dice, 4mm)), text(..style, told))
  })
  grid(
    columns: (if has-dice { 10mm } else { 0mm }, 1fr),
    row-gutter: 2.6mm,
    ..rows.flatten(),
    none,
    text(fill: accent, weight: 800, puzzle.verdict),
  )
}))

#heading(sheet.title)
#block(below: 5mm, sheet.introduction)
#for on-page in sheet.puzzles.enumerate(start: 1).chunks(across * down) {
  let tasks = on-page.map(each => task(..each))
  block(height: 1fr, grid(columns: (1fr,) * across, rows: (1fr,) * down, column-gutter: 7mm, row-gutter: 3mm, ..tasks))
  pagebreak()
}

#heading(sheet.solutions)
#block(below: 6mm, sheet.solutions_note)
#grid(columns: (1fr,) * across, gutter: 7mm, ..sheet.puzzles.enumerate(start: 1).map(each => solution(..each)))
