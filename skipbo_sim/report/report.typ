// Every string comes from the JSON below and is set as plain text. layout.py makes the JSON.
#let report = json(bytes(sys.inputs.report))
#import "look.typ": *
#import "first_page.typ": first-page

#set document(title: report.title, date: none)
#set page(paper: "a4", margin: margin, footer: context {
  set text(7.5pt, grey, font: sans)
  [skipbo-sim #report.version #h(1fr) #counter(page).display()]
})
#set text(10.5pt, font: ("Libertinus Serif", sans), lang: "en")
#set par(leading: 0.55em, spacing: 0.75em)
#set list(spacing: 0.6em)
#show heading: set text(font: sans)
#show heading.where(level: 1): set text(13pt, blue)
#show heading.where(level: 1): set block(above: 1.5em, below: 0.8em)
#show heading.where(level: 2): set text(10pt)
#show heading.where(level: 2): set block(above: 1.2em, below: 0.7em)

#let show-table(data) = {
  set text(9pt, hyphenate: false)
  set par(leading: 0.4em)
  // A very long word may break anywhere.
  let fitted(words) = words.replace(regex("\\S{21,}"), found => found.text.clusters().join("\u{200b}"))
  let cell((figure, interval)) = if interval == "" { fitted(figure) } else { box(figure + " " + text(7.5pt, grey, interval)) }
  // Columns share the room by what they need, so that headings fold before figures do.
  layout(room => align(center, block(
    width: calc.min(room.width, data.letters.map(letters => letters + 2).sum() * 5.2pt),
    table(
      columns: data.letters.map(letters => (letters + 2) * 1fr),
      align: (x, y) => if data.is_text.at(x) { left } else { right } + if y == 0 { bottom } else { top },
      inset: (x, _) => (left: if x > 0 and data.is_text.at(x) { 9pt } else { 3pt }, rest: 3pt),
      stroke: (_, y) => if y == 0 { (bottom: 0.5pt) },
      fill: (_, y) => if y > 0 and calc.even(y) { luma(244) },
      table.header(..data.headings.map(fitted).map(strong)),
      ..data.rows.map(row => row.map(cell)).flatten(),
    ),
  )))
}

#let show-variants(data) = {
  data.tables.map(show-table).join()
  small(data.note)
}

// At its own size, or smaller if the page is.
#let show-figure(svg) = layout(room => {
  let size = measure(image(bytes(svg), format: "svg"))
  let factor = calc.min(1, room.width / size.width, 22cm / size.height)
  align(center, image(bytes(svg), format: "svg", width: factor * size.width))
})

// A section in pieces. A page may end between them, or within one that is longer than half a page.
#let section-pieces(section) = {
  let chart = if section.svg != none { image(bytes(section.svg), format: "svg", width: 100%, alt: section.answer) }
  let tables = if section.is_at_the_back {
    small[The table is on page #page-of(section.label + "-table").]
  } else { section.tables.map(show-table).join() }
  let caption = if section.caption != "" { small(section.caption) }
  let words = {
    if section.question != "" { heading(level: 2, section.question) }
    [#metadata(none)#label(section.label)]
    par(text(11.5pt, weight: "bold", section.answer))
    if section.text != "" { par(section.text) }
    section.warnings.map(warning).join()
  }
  if chart == none { return (words, tables + caption) }
  if section.chart_share == 1 { return (words, chart, tables + caption) }
  let columns = (section.chart_share * 100%, 1fr)
  (words, grid(columns: columns, column-gutter: 2%, align: horizon, chart, tables) + caption)
}

#let pieces-of(part) = if part.kind == "section" { section-pieces(part) } else if part.kind == "text" {
  (part.paragraphs.map(words => par(words.replace("\n", " "))).join(),)
} else if part.kind == "table" { (part.tables.map(show-table).join(),) } else { (show-figure(part.svg),) }

// Sets parts, each a list of pieces, one below the other. A part moves whole to the next page, and
// the room that it leaves is shared among the gaps. It is split only if that room would be large.
#let fill-pages(parts) = context {
  let height(content) = measure(block(width: page-width, content)).height
  let (gap, inner-gap) = (18pt, 7pt)
  let (used, pages) = (-gap, ((blocks: (), spare: 0pt),))
  for pieces in parts {
    let whole = pieces.map(height).sum() + (pieces.len() - 1) * inner-gap
    let room = page-height - used - gap
    let stays-whole = whole <= room or (room < 0.27 * page-height and whole < page-height)
    let blocks = if stays-whole { (pieces.map(piece => block(width: 100%, spacing: inner-gap, piece)).join(),) } else { pieces }
    for (nth, body) in blocks.enumerate() {
      let (above, size) = (if nth == 0 { gap } else { inner-gap }, height(body))
      let breakable = not stays-whole and size > page-height / 2
      used += above + size
      if used > page-height {
        if not breakable { pages.last().spare = page-height - (used - above - size) }
        pages.push((blocks: (), spare: 0pt))
        used = if breakable { calc.rem(used / page-height, 1) * page-height } else { size }
      }
      pages.last().blocks.push((body: body, above: above, breakable: breakable))
    }
  }
  for (blocks, spare) in pages {
    let extra = calc.min(0.9 * spare / calc.max(blocks.len(), 1), 1.5cm)
    for (nth, one) in blocks.enumerate() {
      let above = one.above + if nth > 0 and one.above == gap { extra } else { 0pt }
      block(width: 100%, above: above, below: 0pt, breakable: one.breakable, one.body)
    }
  }
}

#for one in report.first_pages { first-page(one) + pagebreak(weak: true) }

// The sections.

#let in-chapter(chapter) = chapter.parts.enumerate().map(((nth, part)) => {
  let pieces = pieces-of(part)
  if nth == 0 and chapter.conditions != "" { pieces.first() = small(chapter.conditions) + pieces.first() }
  if nth == 0 and chapter.heading != "" { pieces.first() = heading(level: 1, chapter.heading) + pieces.first() }
  pieces
})
#let front = if report.first_pages == () { ((page-title(report.title),),) } else if report.levels != none {
  ((heading(level: 1)[Does it hold for weaker and stronger players?] + show-variants(report.levels),),)
} else { () }
#fill-pages(front + report.chapters.map(in-chapter).join())

// The back.

#if report.readings != none { block(breakable: false, width: 100%, above: 1.5em)[
  = The figures under other readings of the rules
  #show-variants(report.readings)
] }

#let long = report.chapters.map(chapter => chapter.parts).flatten().filter(part => part.at("is_at_the_back", default: false))
#if long.len() > 0 [= Long tables]
#for section in long {
  block(sticky: true, above: 1.2em)[
    #metadata(none)#label(section.label + "-table")
    #strong(if section.question != "" { section.question } else { section.answer })
    #text(8.5pt, grey)[From page #page-of(section.label).]
  ]
  section.tables.map(show-table).join()
}

#set text(9pt)
#set list(spacing: 0.5em)
#show heading.where(level: 1): set text(11pt)
#show heading.where(level: 2): set text(8.5pt)

= Method
#list(..report.method)

#if report.commands.len() > 0 [== How to reproduce this]
#for command in report.commands {
  // Lines break between words only, never at the hyphens of an option.
  let words = command.split(" ").map(word => if word.len() < 80 { box(word) } else { word })
  block(fill: luma(245), inset: 5pt, width: 100%, text(7.5pt, font: "DejaVu Sans Mono", words.join(" ")))
}

#for game in report.games [
  = The rules of #game.title
  #block(sticky: true)[These are the defaults. Any rule that was changed for a table is named with it.]
  #grid(columns: (2fr, 3fr), column-gutter: 1.5em)[
    == As printed
    #list(..game.printed)
  ][
    == Our rulings
    #list(..game.rulings)
  ]
  #if game.bots.len() > 0 [
    == The bots
    #list(..game.bots.pairs().map(((name, summary)) => [#strong(name): #summary]))
  ]
]
