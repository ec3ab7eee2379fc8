// Every string comes from the JSON below and is set as plain text.
#let report = json(bytes(sys.inputs.report))
#let blue = rgb("#005A8C")
#let grey = luma(80)
#let sans = "DejaVu Sans"

#set document(title: report.title, date: none)
#set page(paper: "a4", margin: (x: 2cm, y: 2cm), footer: context {
  set text(8pt, grey, font: sans)
  [skipbo-sim #report.version #h(1fr) #counter(page).display()]
})
#set text(11pt, font: ("Libertinus Serif", sans), lang: "en")
#set list(spacing: 0.65em)
#show heading: set text(font: sans)
#show heading.where(level: 1): set text(13pt, blue)
#show heading.where(level: 1): set block(above: 1.7em, below: 0.9em)
#show heading.where(level: 2): set text(10.5pt)
#show heading.where(level: 2): set block(above: 1.3em, below: 0.8em)

#let warning(words) = block(fill: luma(238), inset: 6pt, width: 100%, text(10pt)[*Warning:* #words])

#let show-table(data) = {
  set text(if data.headings.len() > 6 { 7pt } else { 8pt }, font: sans)
  // In a wide table, long headings fold before the names in its first column do.
  let folded(words) = if data.headings.len() > 5 and words.len() > 12 and not words.contains(regex("\\S{11}")) { box(width: 7em, words) } else { words }
  // A very long word may break anywhere. In a narrow column, an interval goes below its figure whole.
  let fitted(cell) = cell
    .replace(regex("\\S{21,}"), found => found.text.clusters().join("\u{200b}"))
    .replace(regex("\\([-+.,0-9]+ to [-+.,0-9]+\\)$"), found => found.text.replace(" ", "\u{a0}"))
  align(center, table(
    columns: data.headings.len(),
    align: data.is_text.map(is-text => if is-text { left } else { right }),
    inset: (x: 5pt, y: 3.5pt),
    stroke: (_, y) => if y == 0 { (bottom: 0.6pt) },
    fill: (_, y) => if y > 0 and calc.even(y) { luma(245) },
    table.header(..data.headings.map(fitted).map(folded).map(strong)),
    ..data.rows.flatten().map(fitted),
  ))
}

// At its own size, or smaller if the page is.
#let show-figure(svg) = layout(room => {
  let size = measure(image(bytes(svg), format: "svg"))
  let factor = calc.min(1, room.width / size.width, 22cm / size.height)
  align(center, image(bytes(svg), format: "svg", width: factor * size.width))
})

// A finding stays on one page, unless it is too long for that.
#let show-finding(finding, chapter) = layout(room => {
  let whole = {
    block(breakable: finding.text.len() > 3000, {
      chapter
      heading(level: 2, finding.title)
      par(finding.text)
      finding.warnings.map(warning).join()
      if finding.svg != none { image(bytes(finding.svg), format: "svg", width: 100%, alt: finding.title) }
    })
    finding.tables.map(show-table).join()
    par(text(8.5pt, grey, finding.caption))
    if finding.other_readings != none {
      set text(9pt)
      block(below: 0.8em, emph(finding.other_readings.heading))
      grid(columns: 2, column-gutter: 1em, row-gutter: 0.55em, ..finding.other_readings.by_reading.pairs().flatten())
    }
  }
  block(breakable: measure(whole, width: room.width).height > 22cm, whole)
})

#let show-part(part, chapter) = if part.kind == "finding" {
  block(above: 2.2em, below: 1.6em, show-finding(part, chapter))
} else {
  chapter
  if part.kind == "text" { part.paragraphs.map(words => par(words.replace("\n", " "))).join() }
  if part.kind == "table" { part.tables.map(show-table).join() }
  if part.kind == "figure" { show-figure(part.svg) }
}

#text(20pt, blue, font: sans, weight: "bold", report.title)

#for paragraph in report.played { par(text(10pt, grey, paragraph)) }

// Page one answers each chapter's question, unless the report is a user's own.
#let has-answers = report.games.len() > 0

#for chapter in report.chapters.filter(_ => has-answers) {
  heading(level: 2, outlined: false, bookmarked: false, chapter.heading)
  if chapter.answer.len() > 1 { list(..chapter.answer) } else { chapter.answer.join() }
  chapter.warnings.dedup().map(warning).join()
}

#for game in report.games.filter(game => game.guesses.len() > 0) {
  v(0.5em)
  par(text(10pt, grey)[
    The published rules of #game.title don't say all that is in the box, so these findings rest on
    guesses, listed at the end. If you own the game, count, and set
    #game.guesses.map(raw).join(", ", last: " and ").
  ])
}

#if has-answers { pagebreak() }

#for chapter in report.chapters {
  for (nth, part) in chapter.parts.enumerate() {
    show-part(part, if nth == 0 and chapter.heading != "" { heading(level: 1, chapter.heading) })
  }
}

#set text(10pt)

= Method
#list(..report.method)

#for game in report.games [
  = The rules of #game.title
  These are the defaults. The line under each table names any rule that was changed for it.
  == As printed
  #list(..game.printed)
  == Our rulings, where the text is silent
  #list(..game.rulings)
  #if game.bots.len() > 0 [
    == The bots
    #list(..game.bots.pairs().map(((name, summary)) => [#strong(name): #summary]))
  ]
]

#if report.commands.len() > 0 [= How to reproduce this]
#for command in report.commands {
  // Lines break between words only, never at the hyphens of an option.
  let words = command.split(" ").map(word => if word.len() < 80 { box(word) } else { word })
  block(fill: luma(245), inset: 6pt, width: 100%, text(8pt, font: "DejaVu Sans Mono", words.join(" ")))
}
