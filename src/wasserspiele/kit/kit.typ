// The pages of a kit. Everything comes in as data, so no text is ever read as markup.

#let kit = json(bytes(sys.inputs.kit))
#let words = kit.words
#let (sheet-width, sheet-height) = kit.size.map(length => length * 1mm)

#let ink = rgb("#27323c")
#let grey = rgb("#5d6973")
#let accent = rgb(kit.accent)
#let tint = if kit.outline { none } else { accent.lighten(92%) }
#let edge = if kit.outline { 0.2mm + ink } else { none }

// The part of the page that A4 and Letter have in common, 9 mm inside the edges of both.
#let foot-height = 13mm
#let (paper-width, paper-height) = if kit.paper == "a4" { (210mm, 297mm) } else { (8.5in, 11in) }
#let side = (paper-width - sheet-width) / 2
#let (top-margin, bottom-margin) = (13mm, 19mm)
#let head = (paper-height - sheet-height - foot-height) / 2

#set document(title: kit.title, description: kit.tagline, date: none)
#set text(font: kit.font, lang: kit.lang, size: 10pt, fill: ink)
#set par(leading: 0.58em, spacing: 0.9em)
#show heading: set text(fill: accent, weight: 900)
#show heading.where(level: 1): set text(size: 24pt)
#show heading.where(level: 2): set text(size: 1.1em)
#show heading.where(level: 2): set block(above: 1.35em, below: 0.65em)

#let picture(art, ..size) = image(bytes(art.svg), format: "svg", ..size)
#let fitted(art, width, height) = picture(art, width: calc.min(width, height * art.shape))
#let card(body, ..style) = block(width: 100%, radius: 3mm, fill: tint, stroke: edge, breakable: false, ..style, body)
#let badge(body, size) = box(width: size, height: size, radius: 50%, fill: accent, align(
  center + horizon,
  text(fill: white, weight: 900, size: size * 0.62, body),
))
#let page-number = context text(weight: 800, counter(page).display())

#set page(
  width: paper-width,
  height: paper-height,
  margin: (x: side + 4mm, top: top-margin, bottom: bottom-margin),
  footer-descent: 5mm,
  footer: text(size: 8pt, fill: grey)[#kit.title #h(1fr) #page-number],
)

// The title page, with the steps of assembly

#let masthead = {
  text(size: 42pt, weight: 1000, fill: accent, kit.title)
  block(above: 5.5mm, text(size: 12.5pt, weight: 600, kit.tagline))
}

#let facts = {
  set text(size: 9.5pt, weight: 700)
  kit.facts.join(h(0.8em) + text(fill: accent)[•] + h(0.8em))
  if kit.edition != "" {
    // One line, however long or tall a user's name for a board is.
    block(width: 100%, height: 1.55em, above: 0.5em, inset: (top: 0.35em), clip: true, text(fill: accent, kit.edition))
  }
  if kit.missing != "" { block(above: 0.5em, text(size: 8pt, weight: 500, fill: grey, kit.missing)) }
}

#let assembly = {
  heading(level: 2, text(size: 15pt, words.assembly))
  set text(size: 9.2pt)
  grid(
    columns: (1fr,) * 3,
    column-gutter: 5mm,
    row-gutter: 5mm,
    ..kit.steps.enumerate(start: 1).map(((number, step)) => {
      card(align(center, picture(step.picture, height: 33mm)), below: 2.2mm)
      grid(
        columns: 2,
        align: horizon,
        gutter: 1.6mm,
        badge(str(number), 4.8mm), text(size: 10.5pt, weight: 800, step.title),
      )
      block(above: 1.6mm, step.text)
    })
  )
}

#let contents = context block(width: 100%, inset: (top: 3mm), stroke: (top: 0.2mm + accent), {
  let entries = kit.contents.map(((title, index)) => (title, index + 2))
  if "rules" in kit.parts { entries.push((words.rules, locate(<rules>).page())) }
  if "aid" in kit.parts { entries.push((words.aid, query(<aid>).first().location().page())) }
  set text(size: 9.2pt)
  if entries != () { text(weight: 800, fill: accent, words.contents) }
  for (title, page) in entries { h(1em) + box[#text(weight: 800, str(page))~#title] }
})

// The picture takes the height that is left, so that there is one title page on either paper.
#let title-page = page(footer: none, margin: (x: side + 4mm, y: 13mm), grid(
  rows: (auto, 1fr, auto, auto, auto),
  row-gutter: (4.5mm, 3.5mm, 7mm, 5mm),
  masthead,
  layout(room => block(radius: 4mm, clip: true, stroke: edge, picture(kit.picture, ..room, fit: "cover"))),
  facts,
  assembly,
  contents,
))
#if "assembly" in kit.parts { title-page }

// The sheets to cut

#let ruler = box(width: 50mm, height: 7mm, {
  set line(stroke: 0.15mm + ink)
  place(bottom, line(length: 50mm))
  for mark in range(51) {
    let length = if calc.rem(mark, 10) == 0 { 3mm } else if calc.rem(mark, 5) == 0 { 2mm } else { 1.2mm }
    place(bottom, dx: mark * 1mm, line(angle: 90deg, length: length))
  }
  place(top + center, text(size: 7pt, words.ruler))
})

#let key = grid(
  columns: 2,
  align: horizon,
  column-gutter: 1.5mm,
  row-gutter: 0.9mm,
  line(length: 6mm, stroke: 0.45mm + ink), words.cut,
  line(length: 6mm, stroke: (thickness: 0.2mm, paint: ink, dash: (1.2mm, 0.9mm))), words.fold,
  rect(width: 6mm, height: 1.8mm, fill: rgb("#d5d9dd")), words.glue,
)

#for which in kit.sets { for sheet in kit.sheets {
  page(margin: (x: side, y: head), footer: none, {
    place(picture(sheet.picture, width: sheet-width))
    set text(size: 7pt, fill: grey)
    place(bottom, dy: -0.5mm, grid(
      columns: (1fr, auto, auto, auto),
      align: bottom,
      column-gutter: 7mm,
      {
        block(below: 1.8mm, text(size: 8pt, kit.title + if which != "" { " · " + which }))
        heading(level: 2, text(size: 12pt, sheet.title))
      },
      if sheet.is_cut { key },
      ruler,
      text(size: 8pt, page-number),
    ))
  })
} }

// The rules

#let origin-marks = (second: "†", ours: "°")
#let origin-mark(origin) = if origin != none and origin in origin-marks {
  text(fill: accent, weight: 700, origin-marks.at(origin))
}

#let paragraph(part, marked: true) = par({
  if part.lead != "" { text(weight: 800, part.lead) + " " }
  part.sentences.map(((sentence, origin)) => sentence + if marked { origin-mark(origin) }).join(" ")
})

#let illustration(part, height) = block(breakable: false, width: 100%, layout(room => {
  align(center, fitted(part.picture, room.width, height))
  if part.caption != "" { block(above: 0.7em, text(size: 0.88em, style: "italic", fill: grey, part.caption)) }
}))

#let rules-head = {
  [#heading(words.rules) <rules>]
  card(inset: 4mm, above: 5mm, text(size: 10.5pt, kit.intro))
}

#let small-print = block(above: 2em, inset: (top: 1em), stroke: (top: 0.2mm + accent), width: 100%, {
  set text(size: 8pt, fill: grey)
  for (origin, meaning) in kit.origins {
    par[#if origin in origin-marks { origin-mark(origin) } else { words.unmarked } #meaning]
  }
  for credit in kit.credits { par(credit) }
})

// No column ends inside one of these, and each heading is in one with what follows it.
#let rule-blocks(size) = {
  let blocks = kit.rules.map(section => section.blocks.enumerate().map(((index, part)) => {
    if index == 0 { heading(level: 2, section.title) }
    if "picture" in part { illustration(part, size * 18) } else { paragraph(part) }
  }))
  let gaps = kit.rules.map(section => (1.5,) + (0.95,) * (section.blocks.len() - 1))
  (..blocks.flatten(), small-print).zip((..gaps.flatten(), 2)).map(((body, gap)) => (
    gap: gap * size,
    body: block(width: 100%, breakable: false, above: gap * size, below: 0pt, text(size: size, body)),
  ))
}

#let gutter = 6mm
#let (text-width, text-height) = (sheet-width - 8mm, paper-height - top-margin - bottom-margin)

#let pages-needed(size) = {
  let below-head = text-height - measure(rules-head, width: text-width).height - gutter
  let (column, left) = (0, below-head)
  for (gap, body) in rule-blocks(size) {
    let height = measure(body, width: (text-width - gutter) / 2).height
    if column == 0 and left == below-head { gap = 0pt }
    if gap + height <= left { left -= gap + height } else {
      column += 1
      left = if column < 2 { below-head } else { text-height } - height
    }
  }
  calc.quo(column, 2) + 1
}

// In the largest type that fits the pages that were counted for them. Shorter rules leave the rest of those empty.
#set columns(gutter: gutter)
#let rules = page(columns: 2, context {
  let sizes = range(44, 27, step: -1).map(quarter => quarter * 0.25pt)
  let size = sizes.find(size => pages-needed(size) <= kit.rules_pages)
  place(top, float: true, scope: "parent", clearance: gutter, rules-head)
  for (body,) in rule-blocks(size) { body }
  [#metadata(none) <rules-end>]
})
#if "rules" in kit.parts {
  rules
  context for _ in range(kit.rules_pages - 1 - locate(<rules-end>).page() + locate(<rules>).page()) { page[] }
}

// The player aid: a card for each section, with its pictures beside the words, in the largest type that fits one page

#let aid-card(section, size) = {
  set text(size: size)
  let pictures = section.blocks.filter(part => "picture" in part)
  let prose = {
    block(below: 0.75em, text(size: 1.25em, weight: 900, fill: accent, section.title))
    for part in section.blocks.filter(part => "lead" in part) { paragraph(part, marked: false) }
  }
  let beside = text(size: 0.85em, pictures.map(part => illustration(part, size * 9)).join())
  if pictures == () { prose } else { grid(columns: (1fr, 45%), gutter: gutter, align: horizon, prose, beside) }
}

#let aid = page(grid(
  rows: (auto, 1fr),
  row-gutter: gutter,
  [#heading(words.aid) <aid>],
  layout(room => {
    let (gap, inset, count) = (3.5mm, 4mm, kit.aid.len())
    let needed(section, size) = measure(aid-card(section, size), width: room.width - 2 * gutter).height + 2 * inset
    let spare(size) = room.height - (count - 1) * gap - kit.aid.map(section => needed(section, size)).sum()
    let size = range(28, 13, step: -1).map(half => half * 0.5pt).find(size => spare(size) >= 1pt)
    let inset = (x: gutter, y: inset + calc.min(4mm, (spare(size) - 1pt) / count / 2))
    stack(spacing: gap, ..kit.aid.map(section => card(inset: inset, aid-card(section, size))))
  }),
))
#if "aid" in kit.parts { for _ in kit.sets { aid } }
