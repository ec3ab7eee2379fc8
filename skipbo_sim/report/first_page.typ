// A first page: each question with its figure, its answer and its picture side by side.
#import "look.typ": *

#let picture(data) = {
  set text(0.68em, font: sans, hyphenate: false)
  set par(leading: 0.35em)
  let longest = calc.max(0.01, ..data.bars.map(bar => bar.share), if data.fair == none { 0 } else { data.fair })
  let length(share) = share / longest * 74%
  let row-height = if data.bars.len() > 6 { 1.05em } else { 1.5em }
  let bar(one) = block(width: 100%, height: row-height, {
    place(horizon, rect(width: length(one.share), height: 70%, fill: rgb("#7DB7D9")))
    let end = one.share
    if data.fair != none {
      end = calc.max(end, data.fair)
      place(dx: length(data.fair), line(angle: 90deg, length: 100%, stroke: (thickness: 0.6pt, dash: "densely-dotted")))
    }
    place(horizon, dx: length(end) + 3pt, one.number)
  })
  block(below: 0.6em, text(grey, data.title + if data.fair != none { " (dots: an equal share)" }))
  grid(
    columns: (auto, 1fr), column-gutter: 0.5em, align: (right + horizon, left),
    ..data.bars.map(one => (one.name, bar(one))).flatten(),
  )
}

#let answer(data) = block(breakable: false, width: 100%, above: 0.9em, below: 0pt, stroke: (top: 0.4pt + luma(190)), inset: (top: 0.65em), {
  block(below: 0.6em, {
    text(1.05em, blue, font: sans, weight: "bold", data.question)
    h(1fr)
    text(0.78em, grey)[Details: page #page-of(data.label)]
  })
  let figure = {
    set text(font: sans, hyphenate: false)
    set par(leading: 0.35em)
    block(below: 0.5em, text(if data.figure.len() > 10 { 1em } else { 1.18em }, weight: "bold", data.figure))
    text(0.68em, grey, data.figure_means)
  }
  let words = {
    par[#strong(data.verdict) #data.sentences.join(" ")]
    if data.tips != () { enum(spacing: 0.5em, ..data.tips) }
    if data.caveats != () { par(text(0.86em, grey, data.caveats.join(" "))) }
    if data.to_do != "" { par[#text(blue, weight: "bold")[What to do:] #data.to_do] }
  }
  let pictures = if data.picture == none { () } else { (picture(data.picture),) }
  grid(columns: (2.8cm, 1fr) + pictures.map(_ => 3.9cm), column-gutter: 0.35cm, figure, words, ..pictures)
})

#let other(data) = par({
  if data.question != "" [#strong(data.question) ]
  data.words
  set text(0.82em, grey)
  if data.aside != "" [ (#data.aside)]
  [ #box[Page #page-of(data.label).]]
})

#let whole-page(data, size) = {
  set text(size)
  set par(leading: 0.45em, spacing: 0.58em)
  block(below: 0.9em, page-title(data.title))
  data.introduction.map(words => par(text(0.9em, words))).join()
  data.warnings.map(warning).join()
  data.answers.map(answer).join()
  if data.others != () {
    block(above: 1.3em, below: 0.7em, sticky: true, text(1.05em, blue, font: sans, weight: "bold", if data.answers == () [What we found] else [Other findings]))
    data.others.map(other).join()
  }
  block(above: 1.2em, data.notes.map(words => par(text(0.92em, emph(words)))).join())
}

// In the largest type that fits on one page. If none does, it runs on.
#let first-page(data) = context {
  let sizes = range(10).map(step => 10.5pt - step * 0.25pt)
  let fits(size) = measure(block(width: page-width, whole-page(data, size))).height <= page-height
  let size = sizes.find(fits)
  whole-page(data, if size == none { 10pt } else { size })
}
