// Every string comes from the JSON below and is set as plain text. content.py makes the JSON.
#let guide = json(bytes(sys.inputs.guide))
#let (blue, pale, grey, sans) = (rgb("#005A8C"), rgb("#E8F2F8"), luma(90), "DejaVu Sans")
#let pixel = 0.2mm

#set document(title: guide.title, date: none)
#set page(paper: "a4", margin: 1.8cm, footer: context {
  set text(7.5pt, grey, font: sans)
  [skipbo-sim #h(1fr) #counter(page).display()]
})
#set text(11pt, font: ("Libertinus Serif", sans), lang: "en")
#set par(leading: 0.55em, spacing: 0.75em)
#show heading: set text(13pt, blue, font: sans)
#show heading: set block(above: 1.3em, below: 0.7em)

#let title(words) = block(below: 1em, text(20pt, blue, font: sans, weight: "bold", words))
#let show-table(rows) = align(center, text(9.5pt, table(
  columns: rows.first().len(),
  align: (x, _) => if x == 0 { left } else { right },
  inset: (x: 6pt, y: 3pt),
  stroke: (_, y) => if y == 0 { (bottom: 0.5pt) },
  fill: (_, y) => if y > 0 and calc.even(y) { luma(244) },
  ..rows.first().map(strong), ..rows.slice(1).flatten(),
)))

#let show-rule(rule) = block(breakable: false, above: 1.5em, {
  set text(font: sans, weight: "bold")
  [#rule.number. #rule.title #h(1fr) #box(fill: pale, outset: (y: 3pt), inset: (x: 5pt), radius: 3pt, text(blue, rule.worth))]
  set text(font: ("Libertinus Serif", sans), weight: "regular")
  par(rule.text)
  let picture = image(bytes(rule.svg), format: "svg", width: calc.min(rule.width * pixel, 174mm))
  let (right, wrong) = ([*Do:* #rule.right], text(grey)[*Don't:* #rule.wrong])
  set text(10pt)
  if rule.width * pixel < 132mm {
    grid(columns: (auto, 1fr), column-gutter: 2mm, align: horizon, picture, par(right) + par(wrong))
  } else {
    block(below: 0.4em, picture)
    par[#right #h(0.5em) #wrong]
  }
})

#title(guide.title)
#guide.introduction.map(par).join()
#show-table(guide.strength)
#text(8.5pt, grey, guide.opponents)

= The rules of thumb
#guide.ranking
#guide.rules.map(show-rule).join()

#for note in guide.notes {
  block(breakable: false, above: 1.6em, heading(note.title) + note.paragraphs.map(par).join())
}

#block(breakable: false, above: 1.6em)[
  = The habits that lose most
  #guide.about_habits
  #list(..guide.habits.map(habit => [*#habit.title: #habit.share.* #habit.text]))
]

#block(breakable: false, above: 1.6em)[
  = What each rule is worth
  #guide.about_worth
  #show-table(guide.worth)
  #text(8.5pt, grey, guide.method)
]

#pagebreak()
#block(stroke: 1.5pt + blue, radius: 8pt, inset: 1cm, width: 100%, height: 100%, {
  title(guide.title)
  text(12pt, grey)[A card for the table. #guide.about_card]
  for (nth, step) in guide.card.enumerate() {
    v(1fr)
    let number = circle(fill: pale, radius: 14pt, inset: 0pt, align(center + horizon, text(12pt, blue, font: sans, weight: "bold", str(nth + 1))))
    grid(columns: (auto, 1fr, auto), column-gutter: 14pt, align: horizon, number, text(17pt, step.line), text(9pt, grey)[see #step.rules])
  }
  v(0.5fr)
})
