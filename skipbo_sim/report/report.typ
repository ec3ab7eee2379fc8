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

#let figures(finding) = {
  set text(if finding.headings.len() > 6 { 7pt } else { 8pt }, font: sans)
  // In a wide table, long headings fold before the names in its first column do.
  let folded(words) = if finding.headings.len() > 5 and words.len() > 12 { box(width: 7em, words) } else { words }
  table(
    columns: finding.headings.len(),
    align: finding.is_text.map(is-text => if is-text { left } else { right }),
    inset: (x: 5pt, y: 3.5pt),
    stroke: (_, y) => if y == 0 { (bottom: 0.6pt) },
    fill: (_, y) => if y > 0 and calc.even(y) { luma(245) },
    table.header(..finding.headings.map(folded).map(strong)),
    // In a narrow column, an interval goes below its figure as a whole.
    ..finding.rows.flatten().map(cell => cell.replace(regex("\\([-+.,0-9]+ to [-+.,0-9]+\\)$"), found => found.text.replace(" ", "\u{a0}"))),
  )
}

// A finding stays on one page, unless its table is too long for that.
#let show-finding(finding, chapter: none) = block(breakable: finding.rows.len() > 20, above: 2.2em, {
  block(breakable: false, {
    if chapter != none { heading(level: 1, chapter) }
    heading(level: 2, finding.title)
    par(finding.text)
    finding.warnings.map(warning).join()
    if finding.chart != none { image(bytes(finding.chart), format: "svg", width: 100%, alt: finding.title) }
  })
  align(center, figures(finding))
  par(text(8.5pt, grey, finding.caption))
  if finding.other_readings != none {
    set text(9pt)
    block(below: 0.8em, emph(finding.other_readings.heading))
    grid(columns: 2, column-gutter: 1em, row-gutter: 0.55em, ..finding.other_readings.by_reading.pairs().flatten())
  }
})

#text(20pt, blue, font: sans, weight: "bold", report.title)

#for paragraph in report.played { par(text(10pt, grey, paragraph)) }

#for chapter in report.chapters {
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

#pagebreak()

#for chapter in report.chapters {
  for (nth, finding) in chapter.findings.enumerate() {
    show-finding(finding, chapter: if nth == 0 { chapter.heading })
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

= How to reproduce this
#for command in report.commands {
  // Lines break between words only, never at the hyphens of an option.
  let words = command.split(" ").map(word => if word.len() < 80 { box(word) } else { word })
  block(fill: luma(245), inset: 6pt, width: 100%, text(8pt, font: "DejaVu Sans Mono", words.join(" ")))
}
